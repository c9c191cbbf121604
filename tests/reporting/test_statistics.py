import itertools
import random
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from pytest_nlsense.reporting.ranking.statistics import bootstrap, mean, pass_at, wilson


@pytest.mark.parametrize("samples", range(1, 8))
def test_pass_at_k_is_the_share_of_subsets_with_a_pass(samples):
    for passing, k in itertools.product(range(samples + 1), range(1, samples + 1)):
        subsets = list(itertools.combinations(range(samples), k))
        share = sum(min(subset) < passing for subset in subsets) / len(subsets)
        assert pass_at(k, samples, passing) == pytest.approx(share)


@pytest.mark.parametrize(("correct", "total"), [(0, 10), (10, 10), (1, 1), (7, 10), (1500, 1838)])
def test_wilson_agrees_with_scipy(correct, total):
    from_scipy = stats.binomtest(correct, total).proportion_ci(method="wilson")
    assert wilson(correct, total) == pytest.approx(tuple(from_scipy), abs=1e-12)


@pytest.mark.parametrize("size", [15, 150])
def test_the_bootstrap_agrees_with_scipy(size):
    values = np.random.default_rng(size).beta(2, 0.7, size)
    from_scipy = stats.bootstrap(
        (values,), np.mean, n_resamples=20_000, method="percentile", random_state=0
    )
    # With 2,000 resamples, an end wanders by about 0.06 standard errors.
    assert bootstrap(values.tolist()) == pytest.approx(
        tuple(from_scipy.confidence_interval), abs=0.2 * from_scipy.standard_error
    )


def test_the_interval_covers_the_true_mean_about_95_times_in_100():
    draws = np.random.default_rng(0).random((300, 40)).tolist()
    covered = sum(low <= 0.5 <= high for low, high in map(bootstrap, draws))
    assert 0.90 <= covered / 300 <= 0.98


def test_the_interval_needs_no_numpy_and_never_changes():
    values = [0.1, 0.25, 1.0, 1.0, 0.0, 2 / 3, -0.4]
    script = (
        "import sys; from pytest_nlsense.reporting.ranking.statistics import bootstrap\n"
        f"print(bootstrap({values}), 'numpy' in sys.modules)"
    )
    plain = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert plain.strip() == f"{bootstrap(values)} False"
    assert bootstrap(values) == (-0.0023809523808571427, 0.7380952380952858)


def test_order_changes_nothing():
    values = [random.Random(seed).random() for seed in range(50)]
    assert bootstrap(values) == bootstrap(values[::-1])
    assert mean(values) == mean(sorted(values))


def test_no_values_and_one_value():
    assert (bootstrap([]), mean([]), wilson(0, 0)) == (None, None, (0, 1))
    assert bootstrap([0.3]) == (0.3, 0.3)
