"""The leaderboard, the filters and the address of report.html, in Chromium."""

import re
from itertools import combinations

import pytest
from report_samples import case, task, write_folder

from pytest_nlsense.reporting.cost import Generation, Origin
from pytest_nlsense.reporting.formats.exports import export_text
from pytest_nlsense.reporting.report import load_report
from pytest_nlsense.result import Usage

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

PHONE = {"viewport": {"width": 360, "height": 740}}
# How many of the 16 tasks each solves. The others tie, at almost the same cost.
SOLVED = {"first": 13, "second": 7, **{f"qwen2.5-coder:7b-variant-{n}": 6 for n in range(16)}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    tasks = [task(f"t{n:02}", domain=("home", "road")[n % 2]) for n in range(16)]
    cases = [
        case(each.name, float(n < solved), name, sample=sample)
        for name, solved in SOLVED.items()
        for n, each in enumerate(tasks)
        for sample in (1, 2, 3)
    ]
    cases[47] = case("t15", 0, "first", sample=3, status="skipped")
    origins = [
        Origin("core", name, "batch", Generation(model=name, usage=Usage(1, 0, 9000 + n, 1)))
        for n, name in enumerate(SOLVED)
    ]
    path = tmp_path_factory.mktemp("ranking")
    write_folder(path, cases, tasks, origins=origins)
    return path


def tally(page):
    return page.locator("#tally")


def test_the_paired_verdict_stands_beside_bars_that_overlap(open_report, folder):
    page = open_report(folder)
    first, second = (page.locator(".interval rect").nth(n).bounding_box() for n in (0, 1))
    assert first["x"] < second["x"] + second["width"]
    verdicts = page.locator(".plot + .versus")
    expect(verdicts.nth(0)).to_have_text("better p = 0.031")
    expect(verdicts.nth(0)).to_have_attribute("title", re.compile("on 6 and lower on 0 of 16"))
    expect(verdicts.nth(1)).to_contain_text("not clear")
    # 13/16 is 0.8125, which JavaScript would round up.
    expect(page.locator(".lead").first).to_have_text("0.812")
    assert "0.813" not in page.locator("main").inner_text()


def test_every_column_has_a_line_that_explains_it(open_report, folder):
    page = open_report(folder)
    titles = page.locator(".board thead th:not(.rank, .name)").all_inner_texts()
    explained = page.locator(".glossary li:visible b").all_inner_texts()
    assert len(explained) > 20
    assert sorted({re.sub(r"@\d+", "@k", title) for title in titles}) == sorted(explained)
    expect(page.locator(".glossary").nth(1)).to_contain_text("The chance of a pass in k samples.")


def test_the_tables_can_be_copied_and_downloaded(open_report, folder):
    page = open_report(folder, permissions=["clipboard-read", "clipboard-write"])
    report = load_report(folder)
    for kind, suffix in (("csv", "csv"), ("markdown", "md"), ("latex", "tex")):
        page.get_by_label("Format").select_option(kind)
        page.get_by_role("button", name="Copy").click()
        expect(page.locator("#export")).to_contain_text("Copied.")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        assert download.value.suggested_filename == f"leaderboard.{suffix}"
        saved = download.value.path().read_text("utf-8")
        assert saved == page.evaluate("navigator.clipboard.readText()") == export_text(report, kind)
    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_label("Exported tables")).to_have_value(saved)


def test_everything_fits_the_width_of_a4(open_report, folder):
    width = round((210 - 2 * 12) / 25.4 * 96)
    page = open_report(folder, viewport={"width": width, "height": 1000})
    page.emulate_media(media="print")
    too_wide = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.innerText)"
    assert page.locator("html, .scroll, .heat td > *").evaluate_all(too_wide) == []
    expect(page.locator(".breakdown:visible")).to_have_count(2)
    expect(page.locator("#case-list")).to_be_visible()
    expect(page.locator("button:visible, select:visible")).to_have_count(0)


def test_no_label_of_the_cost_plot_covers_another_or_a_point(open_report, folder):
    page = open_report(folder)
    expect(page.locator(".cost-plot .label")).to_have_count(len(SOLVED))
    assert set(page.locator(".cost-plot .label").all_text_contents()) == set(SOLVED)
    measure = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    labels, points, [frame] = (
        page.locator(f".cost-plot {part}").evaluate_all(measure)
        for part in (".label", "circle", "svg")
    )
    for a, b in [*combinations(labels, 2), *((a, b) for a in labels for b in points)]:
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) <= 0
    assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] for box in labels)


def test_back_and_forward_restore_the_filters_and_the_open_case(open_report, folder):
    page = open_report(folder)
    dialog, candidate = page.get_by_role("dialog"), page.locator("select[name=candidate]")
    candidate.select_option("second")
    page.get_by_label("Search").press_sequentially("t03")
    page.get_by_role("link", name="Cases", exact=True).click()
    page.locator("#case-list a").first.click()
    expect(dialog).to_be_visible()
    page.keyboard.press("j")
    assert page.url.endswith("#text=t03&candidate=second&case=t03%5Bbatch-second-sample2%5D")

    page.go_back()
    expect(dialog).to_be_hidden()
    expect(tally(page)).to_contain_text(re.compile("^3 of 864"))
    page.go_back()
    expect(tally(page)).to_contain_text(re.compile("^48 of 864"))
    page.go_back()
    expect(tally(page)).to_contain_text(re.compile("^864 cases"))
    expect(candidate).to_have_value("")

    for _ in range(3):
        page.go_forward()
    expect(dialog.locator("[aria-current=true]")).to_contain_text("sample 2")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    page.goto("about:blank")
    page.go_back()
    expect(candidate).to_have_value("second")
    expect(tally(page)).to_contain_text(re.compile("^3 of 864"))
    expect(dialog).to_be_hidden()


def test_ctrl_click_opens_a_case_in_a_new_tab(open_report, folder):
    page = open_report(folder, "#status=failed")
    for link in ("#case-list a", "#grid tr:not([hidden]) td:not(.dim) a"):
        with page.context.expect_page() as opened:
            page.locator(link).first.click(modifiers=["ControlOrMeta"])
        opened.value.locator(".verdict").wait_for()
        expect(opened.value.locator(".verdict")).to_contain_text("mismatch")
        assert "status=failed" in opened.value.url and "case=" not in page.url


def test_an_unknown_case_gets_a_message(open_report, folder):
    page = open_report(folder, "#case=<b>gone</b>&candidate=nobody")
    expect(page.get_by_role("alert")).to_contain_text("This report has no case <b>gone</b>.")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(tally(page)).to_have_text("0 of 864 cases (candidate: nobody)")
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_breakdown_cell_lists_its_cases_and_failures_exclude_the_skipped(open_report, folder):
    page = open_report(folder)
    page.locator(".breakdown:visible tr", has_text="road").get_by_role("link").first.click()
    expect(tally(page)).to_have_text("24 of 864 cases (candidate: first, domain: road)")
    expect(tally(page)).to_be_in_viewport()
    page.locator("select[name=status]").select_option("failed")
    expect(page.locator("#case-list .pill")).to_have_text(["mismatch"] * 5)


def test_a_phone_shows_the_headline_and_a_cue_for_the_other_columns(open_report, folder):
    page = open_report(folder, **PHONE)
    for cell in (".lead", ".versus .pill"):
        box = page.locator(cell).first.bounding_box()
        assert box["x"] + box["width"] < 360
    expect(page.locator(".cue:has(+ * > .ranking)")).to_be_visible()
    page.set_viewport_size({"width": 1400, "height": 900})
    expect(page.locator(".cue:has(+ * > .ranking)")).to_be_hidden()
