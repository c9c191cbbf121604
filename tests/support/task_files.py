"""A task file that uses every key, and edits that make it invalid."""

from projects import ROOT

from pytest_nlsense.tasks.packs import Pack
from pytest_nlsense.tasks.parser import read_task

RELEASED_KEYS = (ROOT / "tests/compat/release_0_1/every_key.yaml").read_text("utf-8")
EVERY_KEY = RELEASED_KEYS.replace("tick: 0.5\n", "tick: 0.5\ntimezone: Asia/Tokyo\n")
EVERY_KEY += "suite: perception\nmodes: [stream]\nrecordings: {by: walk, practice: [first]}\n"
EVERY_KEY += "baselines: {lazy: 0.25}\n"
EVERY_KEY = EVERY_KEY.replace("  totals:\n", "      topic: {type: label, exact: true}\n  totals:\n")
EVERY_KEY = EVERY_KEY.replace(
    "    ordered: false\n", "    ordered: false\n    deadline: 45\n    early: 15\n    due: at\n"
)
EVERY_KEY = EVERY_KEY.replace(
    "    time: {every: 60}\n",
    """\
    time: {every: 60}
    faults:
      drop: 0.01
      duplicate: 0.02
      blank: 0.03
      delay: {share: 0.04, up_to: 120}
      outage: {count: 2, seconds: 3600}
  taps:
    items: [1, 2]
    time: {arrivals: ["2026-01-05T08:00:00", "2026-01-05T08:00:07"]}
""",
)

# Old text, new text, and what the message says after the file and the line.
INVALID_EDITS = [
    ("nlsense: 1", "nlsense: 2", "nlsense: format 2 is newer than this release."),
    ("nlsense: 1", "nlsense: true", "nlsense: must be 1"),
    ("suite: perception", "suite: perceptoin", "Did you mean 'perception'?"),
    ("lazy: 0.25", "lazy: 25", "baselines.lazy: must be a number from 0, at most 1"),
    ("[stream]", "[]", "modes: is empty."),
    ("by: walk, ", "", "recordings: the key 'by' is required."),
    ("[first]", "[]", "recordings.practice: is empty."),
    ("threshold:", "treshold:", "treshold: unknown key. Did you mean 'threshold'?"),
    ("0.95", "95", "threshold: must be a number from 0, at most 1, but is 95."),
    ("0.95", "0,95", "but is '0,95'. Write decimals with a point"),
    ("easy", "eazy", "difficulty: 'eazy' is not valid. Did you mean 'easy'?"),
    ("model: text", "model: vision", "The choices are text, image, audio."),
    ("consecutive:", "consecutiv:", "sample.consecutiv: unknown key. Did you mean 'consecutive'?"),
    ("200}", "200, random: 3}", "sample: takes either"),
    ("200}", "2.5}", "sample.consecutive: must be a whole number"),
    ("{consecutive: 200}", "200", "sample: must be {consecutive: N} or {random: N}"),
    ("tick: 0.5", "tick: 0", "tick: must be a number above 0"),
    ("tick: 0.5", "tick: 1e15", "tick: must be a number above 0, at most 1,000,000,000,000"),
    ("run_on: 1200", "run_on: -1", "run_on: must be a number from 0"),
    ("timeout: 20", "timeout: 10s", "but is '10s'. Write the number alone, with no unit."),
    (
        "output_items",
        "outputitems",
        "limits.outputitems: unknown key. Did you mean 'output_items'?",
    ),
    ("[filter, heart]", "[[filter]]", "tags: must be a list of words"),
    ("drop: 0.01", "drop: 5", "faults.drop: must be a share from 0 to 1, but is 5. Write 0.05"),
    ("blank: 0.03", "blank: -0.1", "faults.blank: must be a share from 0 to 1"),
    ("share: 0.04", "share: 4%", "faults.delay.share: must be a share from 0 to 1"),
    ("duplicate:", "duplicates:", "faults.duplicates: unknown key. Did you mean 'duplicate'?"),
    (", up_to: 120", "", "faults.delay: the key 'up_to' is required."),
    ("{count: 2, seconds: 3600}", "2", "faults.outage: must be {count: 1, seconds: SECONDS}"),
    ('"2026-01-05T08:00:07"', "7", "time.arrivals: must be a list of ISO 8601 times"),
    ("records:", "record:", "inputs.vitals.record: unknown key. Did you mean 'records'?"),
    ("{strap: [a, b], worn: true}", "worn", "inputs.vitals.where: must be a mapping"),
    ("{every: 60}", "{evry: 60}", "inputs.steps.time.evry: unknown key. Did you mean 'every'?"),
    ("{use: csv, ", "{", "inputs.steps.source: the key 'use' is required."),
    ("  contacts:", "  contacts:\n    source: a.csv", "inputs.contacts: an input needs either"),
    ("[{name: Ada}]", "Ada", "inputs.contacts.items: must be a list"),
    ("sample: false", "sample: never", "inputs.contacts.sample: must be true or false"),
    ("note: text", "note: string", "note.type: 'string' is not valid. Did you mean 'text'?"),
    ("moving: bool", "moving: boolean", "Did you mean 'bool'?"),
    ("column:", "colum:", "fields.bpm.colum: unknown key. Did you mean 'column'?"),
    ("hidden: true", "key: true", "truth.key: applies only to an output's field."),
    ("hidden: true", "timezone: UTC", "truth.timezone: applies only to a time field"),
    ("hidden: true", "unit: W", "truth.unit: applies only to a number field"),
    ("unit: bpm", 'unit: " "', "bpm.unit: must be the prefix or suffix of each number"),
    ("column: Heart Rate", "column: [a, b]", "only a time or text field joins columns"),
    ('decimal: ","', "decimal: comma", "bpm.decimal: 'comma' is not valid."),
    ("deadline: 45", "deadline: -45", "outputs.alerts.deadline: must be a number from 0"),
    ("    deadline: 45\n", "", "outputs.alerts.early: has no effect without a deadline."),
    ("ordered:", "orderd:", "outputs.alerts.orderd: unknown key. Did you mean 'ordered'?"),
    ("label, exact", "number, exact", "topic.exact: applies only to a label or text field"),
    ("2%", "two%", "bpm.tolerance: must be a number such as 0.1"),
    ("tolerance: 30", "tolerance: 2%", "at.tolerance: must be a number"),
    ("expected.jsonl", "expected.csv", "outputs.stored.source: must be a JSON Lines file"),
    (
        "    items: [{count",
        "    source: a.jsonl\n    items: [{count",
        "takes `source` or `items`, not both.",
    ),
]


def changed(old, new):
    assert EVERY_KEY.count(old) == 1
    return EVERY_KEY.replace(old, new)


def read(folder, content):
    path = folder / "t.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_task(path, Pack(folder))
