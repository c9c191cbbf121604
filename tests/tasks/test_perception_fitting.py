"""The tools that fit the perception solutions, and the splits of the data that ships."""

import sys

import numpy as np
import pytest
from projects import ROOT

sys.path.append(str(ROOT / "tools/perception"))
import fit_weights
import solutions
from labelled import LabelledTask
from tune_constants import tune

WRIST_TASKS = ["arm_that_wears_the_watch", "exercise_of_a_new_patient", "who_has_the_watch"]


@pytest.mark.parametrize("name", WRIST_TASKS)
@pytest.mark.slow
def test_no_wrist_motion_is_in_both_splits(name):
    def motions(recordings, tables):
        items = (item for each in recordings for item in each.prepared.timeline.items)
        # Absolute values, because a clip may have been turned round.
        series = (np.abs(item["samples"]) for item in items if tables or "at" in item)
        return {x[n : n + 25].tobytes() for x in series for n in range(0, len(x) - 24, 25)}

    labelled = LabelledTask(name)
    practice, test = motions(labelled.practice, tables=True), motions(labelled.test, tables=False)
    assert len(practice) > 500 and len(test) > 500 and not practice & test


@pytest.mark.slow
def test_the_embedded_weights_are_those_fitted_on_practice(tmp_path, monkeypatch):
    name = "change_of_exercise"
    embedded = solutions.load_solution(name)
    source = (solutions.SOLUTIONS / f"{name}.py").read_text("utf-8")
    (tmp_path / f"{name}.py").write_text(source.replace(embedded.TABLE, "\n"), "utf-8")
    for module in (solutions, fit_weights):
        monkeypatch.setattr(module, "SOLUTIONS", tmp_path)
    fit_weights.refit(name)
    refitted = solutions.load_solution(name).WEIGHTS
    assert refitted == pytest.approx(embedded.WEIGHTS, rel=0.02, abs=0.005)


@pytest.mark.slow
def test_tuning_keeps_the_best_value(capsys):
    tune("change_of_exercise", ["ODDS=99"])
    assert "ODDS = -0.5  (-0.5: 0.910, 99: 0.000)" in capsys.readouterr().out
