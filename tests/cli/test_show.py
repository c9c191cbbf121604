import json

from generating import nlsense
from projects import write

TASK = """
    nlsense: 1
    description: Watch the tank.
    uses_model: text
    run_on: 600
    tick: 0.5
    limits: {timeout: 30}
    inputs:
      sizes: {sample: false, items: [{litres: 5}]}
      pings: {time: {every: 60}, items: [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]]}
      levels:
        description: The gauge.
        time: {field: at}
        fields:
          at: time
          level: {type: number, description: in metres}
          truth: {type: label, hidden: true}
        items:
          - {at: 2026-01-01T00:00:01, level: 1, truth: SECRET}
          - {at: 2026-01-01T00:00:02, level: 2, truth: SECRET}
          - {at: 2026-01-01T00:00:03, level: 3, truth: SECRET}
          - {at: 2026-01-01T00:00:04, level: 4, truth: null}
          - {at: 2026-01-01T00:00:05, level: null, truth: SECRET}
    outputs:
      alarms:
        ordered: false
        items: [{at: SECRET}]
        fields:
          at: {type: time, key: true, tolerance: 5}
          level: {type: number, tolerance: "7%"}
"""


def test_the_brief_has_everything_an_author_needs(project, capsys):
    write(project.path, {"tasks/tank.yaml": TASK})
    text = nlsense(capsys, "show", "Tank").out
    for fact in (
        "Watch the tank.",
        "This input is a table: all of its items arrive before any timed item.",
        "An item arrives every 60 s",
        '12, "<truncated: 13 elements in total>"]',
        "The gauge.\n\nEach item arrives at the time in its `at` field.",
        "- `level` (number): in metres",
        '{"at": "2026-01-01T00:00:05", "level": null}',
        "The order of the items does not matter.",
        "- `at` (time, key, within 5 s)\n- `level` (number, within 7%)",
        "The run continues for 600 s",
        "every 0.5 s",
        "requires a text model",
        "Limits: 30 CPU seconds.",
    ):
        assert fact in text
    assert not any(word in text for word in ("SECRET", "truth", '"level": 4'))


def test_json_for_a_task_given_by_path(project, capsys):
    write(project.path, {"elsewhere/tank.yaml": TASK})
    text = nlsense(capsys, "show", "elsewhere/tank.yaml", "--json").out
    brief = json.loads(text)
    assert [field["name"] for field in brief["inputs"][2]["fields"]] == ["at", "level"]
    assert (brief["limits"], brief["outputs"][0]["ordered"]) == ({"timeout": 30}, False)
    assert "SECRET" not in text and "truth" not in text


def test_it_downloads_nothing(project, capsys, monkeypatch):
    for name in ("NLSENSE_DATA_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(project.path))
    result = nlsense(capsys, "show", "piqa", "--pack", "builtin")
    assert result.code == 0 and "No items are shown" in result.out


def test_an_unknown_task(project, capsys):
    result = nlsense(capsys, "show", "high_puls")
    assert result.code == 2 and "Did you mean 'high_pulse'?" in result.err


def test_generic_sentences_appear_only_where_they_apply(pytester, capsys, monkeypatch):
    monkeypatch.setenv("NLSENSE_DATA_DIR", str(pytester.path))
    events = nlsense(capsys, "show", "pump_starts_failing").out
    assert "an item is due at the moment that the task describes" in events
    assert not any(text in events for text in ("settle it", "The order of", "A table is"))
    labels = nlsense(capsys, "show", "digit_of_a_new_voice").out
    for text in ("settle it", "The order of", "The timed items shown above", "A table is the same"):
        assert text in labels
