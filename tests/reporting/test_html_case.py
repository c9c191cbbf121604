"""The case view of report.html in Chromium, for one real run."""

import json
import os
import shutil
import subprocess
import sys
import wave
from urllib.parse import quote

import pytest
from PIL import Image
from report_samples import case, task, write_folder

from pytest_nlsense.reporting.html import media
from pytest_nlsense.result import RecordingResult, Series, Trace

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

START = 1_767_225_600
LISTENER = """
import threading
import chainstream as cs

class Forward(cs.Agent):
    def start(self):
        self.out = cs.create_stream(self, "alerts")
        cs.get_stream(self, "vitals").for_each(self.on_item)

    def on_item(self, item):
        {}
"""
HIGH = "if (item['bpm'] or 0) > 100: "
FILES = {
    "tasks/pulse.yaml": """
nlsense: 1
description: Report each reading above 100.
inputs:
  vitals:
    source: vitals.csv
    time: {field: at}
    fields: {at: time, bpm: number, secret: {type: label, hidden: true}}
outputs:
  alerts:
    deadline: 10
    early: 1
    fields: {at: {type: time, key: true}, bpm: number}
""",
    "raw_data/vitals.csv": "at,bpm,secret\n"
    + "".join(
        f"2026-01-01T00:{minute:02}:00,{ {2: 120, 4: '', 31: 130}.get(minute, 80) },xyzzy\n"
        for minute in (*range(10), *range(30, 40))
    ),
    "reference_agents/pulse.py": LISTENER.format(HIGH + "self.out.add_item(item)"),
    "agents/late/pulse.py": LISTENER.format(
        HIGH + "threading.Timer(90, self.out.add_item, [item]).start()"
    ),
    "agents/early/pulse.py": LISTENER.format(
        "if '00:00:00' in item['at']: self.out.add_item({'at': '2026-01-01T00:02:00', 'bpm': 120})"
    ),
    "agents/typo/pulse.py": LISTENER.format("item['bmp']"),
    "agents/wrong/pulse.py": """
def process_data(streams):
    return {"alerts": [x | {"bpm": 7} for x in streams["vitals"] if (x["bpm"] or 0) > 100]}
""",
    "tasks/door.yaml": """
nlsense: 1
description: Report each visit.
inputs:
  vitals:
    source: door.csv
    time: {field: at}
    fields: {at: time, frame: image, clip: audio, mask: {type: image, hidden: true}}
    faults: {duplicate: 0.9}
outputs:
  alerts:
    fields: {at: {type: time, key: true}}
""",
    "raw_data/door.csv": "at,frame,clip,mask\n"
    + "".join(f"2026-01-01T00:0{n}:00,{n}.png,ring.wav,mask.png\n" for n in range(3)),
    "reference_agents/door.py": LISTENER.format("self.out.add_item({'at': item['at']})"),
    "agents/typo/door.py": LISTENER.format(
        "if '00:02:00' not in item['at']: self.out.add_item({'at': item['at']})"
    ),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = tmp_path_factory.mktemp("pack")
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    for name, width in {"0": 10, "1": 200, "2": 1280, "mask": 77}.items():
        Image.new("RGB", (width, 20), "red").save(root / "raw_data" / f"{name}.png")
    with wave.open(str(root / "raw_data/ring.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 40))
    options = ["-p", "nlsense", "--nlsense-agent-dir=agents", "--nlsense-report=out"]
    subprocess.run(
        [sys.executable, "-m", "pytest", *options, "--nlsense-fail-under=0"],
        cwd=root,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        check=True,
    )
    return root / "out"


def link(case_id):
    return f"#case={quote(case_id)}"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


def test_the_list_names_the_first_difference_and_the_latency(open_report, out):
    page = open_report(out, "#text=pulse")
    expect(page.locator("#case-list td.why")).to_contain_text(
        [
            'alerts: bpm: expected 120, got 7 (at="2026-01-01T00:02:00")',
            "alerts: early by 2 min (1 s allowed)",
            "alerts: late by 1 min 30 s (10 s allowed)",
            "KeyError: 'bmp'",
        ]
    )
    expect(page.locator("#case-list td.latency")).to_have_text(
        ["untimed", "-2 min (-2 min)", "1 min 30 s (1 min 30 s)", ""]
    )
    expect(page.locator(".ranking tbody tr", has_text="late")).to_contain_text("1 min 30 s")
    expect(page.locator(".ranking .latency").last).to_have_text("untimed")


def test_late_and_early_items_are_shown_when_they_were_due_and_when_they_came(open_report, out):
    page = open_report(out, link("pulse[listener-late]"))
    expect(page.locator(".diff tbody th")).to_have_text(["late by 1 min 30 s"] * 2)
    expect(page.locator(".diff .time")).to_contain_text(["00:02:00", "00:03:30"])
    curve = page.locator(".timeline .area").bounding_box()
    marks = page.locator(".timeline .mark.late").all()[:2]
    minutes = [39 * (centre(mark) - curve["x"]) / curve["width"] for mark in marks]
    assert minutes == pytest.approx([2, 3.5], abs=0.05)
    # The reading of minute 4 is blank, and there is none from minute 10 to 29.
    assert page.locator(".timeline .curve").get_attribute("d").count("M") == 3

    page.keyboard.press("k")
    expect(page.locator(".diff tbody th")).to_have_text(["early by 2 min", "missing"])
    page.keyboard.press("k")
    expect(page.get_by_role("dialog")).to_contain_text("this case was judged on content alone")


def test_the_input_and_the_hint_come_first_and_rows_and_marks_lead_to_inputs(open_report, out):
    page = open_report(out, link("pulse[batch-wrong]"), viewport={"width": 1200, "height": 400})
    expect(page.locator(".cause")).to_contain_text('{"at": "2026-01-01T00:02:00", "bpm": 120}')
    expect(page.locator(".cause")).to_be_in_viewport(ratio=1)
    page.locator(".timeline .mark.differs").last.click()
    expect(page.locator(".behind")).to_contain_text('"bpm": 130')
    expect(page.locator(".behind")).to_be_in_viewport()
    page.locator(".diff .differs td").first.click()
    expect(page.locator(".behind")).to_contain_text(['"bpm": 120', '"bpm": 130'])

    page.goto(page.url.partition("#")[0] + link("pulse[listener-typo]"))
    expect(page.locator(".hint")).to_contain_text("Did you mean 'bpm'?")
    expect(page.locator(".hint")).to_be_in_viewport(ratio=1)


def test_hidden_fields_are_not_among_the_stored_inputs(out):
    lines = (out / "cases.jsonl").read_text().splitlines()
    causes = json.dumps([json.loads(line)["trace"]["causes"] for line in lines])
    assert "bpm" in causes and "2.png" in causes
    assert "xyzzy" not in causes and "mask" not in causes


def test_the_frames_and_clips_behind_a_difference_can_be_seen_and_heard(open_report, out):
    page = open_report(out, link("door[listener-typo]"))
    expect(page.locator(".cause img")).to_have_count(2)
    widths = "images => Promise.all(images.map(i => i.decode().then(() => i.naturalWidth)))"
    assert page.locator(".cause img").evaluate_all(widths) == [640, 200]
    expect(page.locator(".cause audio").first).to_have_js_property("duration", 31.25)
    expect(page.locator(".cause").first).to_contain_text("the first 31.2 s of 40.0 s")


def test_inputs_that_faults_hit_are_marked(open_report, out):
    page = open_report(out, link("door[listener-typo]"))
    expect(page.locator(".timeline .fault").first).to_contain_text("a duplicate")
    expect(page.locator(".cause .pill").first).to_have_text("a duplicate")


def test_media_over_the_budget_or_changed_is_left_out_with_a_note(
    open_report, out, tmp_path, nlsense_command, monkeypatch
):
    monkeypatch.setattr(media, "MAX_BYTES", 100_000)
    frame = out.parent / "raw_data/2.png"
    before = frame.stat()
    os.utime(frame, (0, 0))
    try:
        nlsense_command("report", shutil.copytree(out, tmp_path / "copy"))
    finally:
        os.utime(frame, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (tmp_path / "copy/report.html").stat().st_size < 200_000
    page = open_report(tmp_path / "copy", link("door[listener-typo]"))
    expect(page.locator("figcaption")).to_contain_text(["has changed since the run", "budget"])
    expect(page.locator(".cause img")).to_have_count(1)  # a small file still fits


def test_a_phone_shows_the_values_that_differ_and_why(open_report, out):
    page = open_report(out, link("pulse[batch-wrong]"), viewport={"width": 360, "height": 740})
    box = page.locator(".diff ins").first.bounding_box()
    assert box["x"] + box["width"] < 360
    assert page.locator(".card:has(.diff)").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#case-list td.why").first).to_be_visible()


def test_a_perception_case_shows_its_recordings_and_its_suite_stands_apart(open_report, tmp_path):
    items = [{"at": START + n, "bpm": n} for n in range(3)]
    inputs = [Trace((Series(name, "bpm", [START, START + 9], [1, 2]),)) for name in ("one", "two")]
    recorded = case(
        "a_walk",
        0.8,
        suite="perception",
        split="test",
        expected={"alerts": items},
        outputs={"alerts": items[:2]},
        recordings=(
            RecordingResult("ann", 1.0, {"alerts": 2}, {"alerts": 2}),
            RecordingResult("bob", 0.0, {"alerts": 1}, {"alerts": 0}),
        ),
        recordings_interval=(0.25, 0.9),
        trace=Trace(recordings=tuple(inputs)),
        message="In recording bob:",
    )
    walk = task("a_walk", suite="perception", baselines={"lazy": 0.17, "solution": 0.61})
    write_folder(tmp_path, [recorded, case("t")], [walk, task("t")], options={"split": "test"})
    page = open_report(tmp_path)
    expect(page.locator("#leaderboard h3")).to_contain_text(["Core suite", "Perception suite"])
    expect(page.locator(".breakdown:visible h3")).to_contain_text(["Core", "Perception"])
    expect(page.locator("#grid tbody th")).to_have_text(
        ["Core suite", "t", "Perception suite", "a_walk"]
    )
    expect(page.locator(".recordings thead th")).to_have_text(["task", "a", "lazy", "solution"])
    expect(page.locator(".recordings td")).to_have_text(["0.800 [0.250, 0.900]", "0.17", "0.61"])

    page.locator("#grid a").last.click()
    expect(page.locator(".verdict dd")).to_contain_text(["0.800", "[0.250, 0.900]", "0.17", "0.61"])
    expect(page.locator(".parts a")).to_have_text(["0.000 bob", "1.000 ann"])
    expect(page.locator(".timeline")).to_contain_text("two.bpm")
    expect(page.locator(".diff tbody th")).to_have_text(["missing"])
    page.get_by_role("link", name="ann").click()
    expect(page.locator(".timeline")).to_contain_text("one.bpm")
    expect(page.locator(".diff tbody th")).to_have_text(["matches"] * 2)
