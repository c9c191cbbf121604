"""The reference cache: what it reuses, and its size limit."""

from contextlib import closing

import pytest
from projects import RIGHT, add_task, then_right

from pytest_nlsense import run_agent
from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import prepare
from pytest_nlsense.case.reference import ReferenceCache, ReferenceFailed
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.sandbox.sandbox import Sandbox

# Each real run of these references gives a different result, so an equal one came from the cache.
NONCE = "__import__('os').urandom(6).hex()"
RANDOM = RIGHT.replace("[item for", f"[{{**item, 'bpm': int({NONCE}, 16)}} for")
FAILING = then_right(f"raise ValueError({NONCE})")


@pytest.fixture
def expected(tmp_path):
    def expected(cache, seed, reference=RANDOM):
        add_task(tmp_path, reference=reference)
        registry, catalog = open_catalog(tmp_path)
        prepared = prepare(catalog.find("high_pulse").require(), seed, registry, Settings())
        return cache.expected(prepared, Executor(Settings(), sandbox), "run")

    with closing(Sandbox()) as sandbox:
        yield expected


def test_run_agent_calls_share_a_reference_run(tmp_path):
    file = add_task(tmp_path, reference=RANDOM)
    first, second, other = (run_agent(file, code="", seed=seed).expected for seed in (0, 0, 1))
    assert first == second != other


def test_the_least_recently_used_output_is_evicted(expected):
    cache = ReferenceCache(max_items=2000)  # room for two small outputs
    zero, one = expected(cache, 0), expected(cache, 1)
    assert expected(cache, 0) == zero
    expected(cache, 2)
    assert expected(cache, 0) == zero
    assert expected(cache, 1) != one


def test_an_output_larger_than_the_cache_is_still_reused(expected):
    cache = ReferenceCache(max_items=1)
    assert expected(cache, 0) == expected(cache, 0)


def test_a_failure_is_cached(expected):
    cache, messages = ReferenceCache(), []
    for each in (cache, cache, ReferenceCache()):
        with pytest.raises(ReferenceFailed, match="ValueError") as caught:
            expected(each, 0, FAILING)
        messages.append(str(caught.value))
    assert messages[0] == messages[1] != messages[2]
