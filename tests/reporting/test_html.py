"""report.html in Chromium."""

from urllib.parse import quote

import pytest
from report_samples import HOSTILE, case, task, write_folder

from pytest_nlsense.reporting.html import diff_budget
from pytest_nlsense.result import Series, Trace
from pytest_nlsense.tasks.task import Field, Output

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect

START = 1_767_225_600.0
EXPECTED = [{"at": f"2026-01-01T00:{minute}:00", "bpm": 100 + minute} for minute in range(10, 40)]
ACTUAL = [*EXPECTED[1:20], {**EXPECTED[20], "bpm": 7}, *EXPECTED[21:], {"at": "1970-01-01"}]
PLOT = Trace((Series("vitals", "bpm", [START, START + 1800, START + 3600], [60, 140, 70]),))
TASKS = [
    task("pulse", domain="health", difficulty="easy", tags=("filter",)),
    task("quiet", domain="home", difficulty="hard", description="Notice a silent doorbell."),
]
BULK = {"expected": {"alerts": EXPECTED}, "trace": PLOT, "code": "def process_data(streams): ..."}
CASES = [
    case("pulse", 1, "strong", outputs={"alerts": EXPECTED}, **BULK),
    case("quiet", 1, "strong"),
    case("pulse", 1, "weak", sample=1, outputs={"alerts": EXPECTED}, **BULK),
    case("pulse", 0.9, "weak", sample=2, outputs={"alerts": ACTUAL}, message="as text", **BULK),
    case("quiet", 0, "weak", status="error", message="KeyError: 'bell'\nframes", stdout="hello"),
]


@pytest.fixture
def visit(open_report, tmp_path):
    """Return a function that writes a report and opens it."""

    def write_and_open(cases=CASES, tasks=TASKS, fragment="", **settings):
        write_folder(tmp_path, cases, tasks)
        return open_report(tmp_path, fragment, **settings)

    return write_and_open


def listed(page):
    return page.locator(".cases tbody th:visible")


def test_the_tables_can_be_read_with_scripts_blocked(visit):
    page = visit(java_script_enabled=False)
    expect(page.locator(".board tbody th")).to_have_text(["strong", "weak"])
    expect(page.locator(".board .interval")).to_have_count(2)
    expect(page.locator("#grid tbody td")).to_have_text(["1.00", "0.95", "1.00", "0.00 !"])
    expect(page.locator(".breakdown:visible")).to_have_count(4)
    expect(listed(page)).to_have_count(5)
    expect(page.locator("button:visible, input:visible, select:visible")).to_have_count(0)
    page.get_by_role("link", name="0.00 !").click()
    expect(page.locator("tr:target")).to_contain_text("KeyError: 'bell'")


@pytest.mark.parametrize("more", [0, 2000])
def test_the_tables_can_be_read_under_the_policy_of_jenkins(browser, tmp_path, more):
    write_folder(tmp_path, CASES + [case("quiet", 1, "weak", seed=n + 1) for n in range(more)])
    policy = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self'"
    headers = {"Content-Security-Policy": policy, "Content-Type": "text/html"}
    with browser.new_page() as page:
        page.route(
            "**", lambda route: route.fulfill(path=tmp_path / "report.html", headers=headers)
        )
        page.goto("http://jenkins.invalid/report.html")
        expect(listed(page)).to_have_count(5 + more)
        expect(page.locator(".board .interval circle:visible")).to_have_count(2)
        expect(page.locator("button:visible, input:visible")).to_have_count(0)


def test_a_cell_opens_its_worst_case_with_task_plot_diff_and_code(visit):
    page = visit()
    page.get_by_role("link", name="0.95").click()
    view = page.get_by_role("dialog")
    expect(view).to_contain_text("What pulse asks for.")
    expect(view.locator(".source code")).to_have_text(BULK["code"])
    expect(view).to_contain_text("expected 30 items, got 30: 1 missing, 1 extra, 1 differing")
    expect(view.locator("tr.lacking td")).to_have_text(["1", "2026-01-01T00:10:00", "110"])
    expect(view.locator("tr.differs td").last).to_have_text("130 → 7")
    expect(view.locator("tr.extra td").last).to_have_text("(absent)")
    expect(view.locator(".gap")).to_have_text(["15 matching items", "5 matching items"])

    # The missing item is ten minutes into the hour; the one from 1970 is drawn at the edge.
    curve = view.locator(".timeline .area").bounding_box()
    for kind, share in (("lacking", 1 / 6), ("extra", 0)):
        mark = view.locator(f".timeline .mark.{kind}").bounding_box()
        place = (mark["x"] + mark["width"] / 2 - curve["x"]) / curve["width"]
        assert place == pytest.approx(share, abs=0.01)

    view.get_by_role("link", name="sample 1").click()
    expect(view.locator(".verdict")).to_contain_text("passed")


def test_untimed_items_emitted_at_once_are_plotted_in_order(visit):
    at_the_end = {"words": [START + 3600] * 3}
    streams = {"expected": {"words": [1, 2, 3]}, "outputs": {"words": [1, 2, 3]}}
    batch = case("t", trace=Trace(PLOT.inputs, at_the_end, at_the_end), **streams)
    page = visit([batch], [task("t", outputs=(Output("words"),))], "#case=t[batch-a]")
    expect(page.locator(".timeline")).to_contain_text("by order, not time")
    assert len({mark.bounding_box()["x"] for mark in page.locator(".timeline .mark").all()}) == 3


def test_search_and_filters_narrow_the_grid_and_the_list(visit):
    page = visit()
    page.get_by_label("Search").fill("DOORBELL")
    expect(page.locator("#grid tbody th:visible")).to_have_text(["quiet hard"])
    page.get_by_label("Search").fill("keyerror weak")
    expect(listed(page)).to_have_text(["quiet[batch-weak]"])
    page.get_by_role("button", name="Clear").click()
    expect(listed(page)).to_have_count(5)
    page.locator("select[name=status]").select_option("failed")
    page.locator("select[name=domain]").select_option("health")
    expect(listed(page)).to_have_text(["pulse[batch-weak-sample2]"])
    page.locator("select[name=candidate]").select_option("strong")
    expect(page.get_by_role("status")).to_contain_text("0 of 5 cases")
    page.get_by_role("button", name="Domain").click()
    expect(page.locator(".breakdown:visible tbody th")).to_contain_text(["health", "home"])


def test_keyboard_navigation(visit):
    page = visit()
    page.keyboard.press("/")
    expect(page.get_by_label("Search")).to_be_focused()
    page.get_by_role("button", name="Clear").focus()
    for key in ("Tab", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    view = page.get_by_role("dialog")
    expect(view.locator("pre")).to_have_text(["KeyError: 'bell'\nframes", "hello"])
    expect(page.locator("#case-body")).to_be_focused()
    page.keyboard.press("k")
    expect(page.locator("#case-title")).to_have_text("quiet strong")
    page.keyboard.press("Escape")
    expect(view).to_be_hidden()
    expect(page.get_by_role("link", name="0.00 !")).to_be_focused()


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    page = visit(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(13, 17, 23)")
    page.get_by_role("button", name="Light").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 248, 250)")


def test_nothing_overflows_a_phone(visit):
    cases = [*CASES, case("pulse", 0.5, "an_unbroken_name_" * 8, message="x" * 500, **BULK)]
    page = visit(cases, viewport={"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="0.50", exact=True).click()
    expect(page.locator(".timeline")).to_be_visible()
    assert page.locator("#case-body").evaluate("body => body.scrollWidth <= body.clientWidth")


def test_a_link_opens_a_case_far_down_a_long_report(visit, monkeypatch):
    monkeypatch.setattr(diff_budget, "MAX_TABLES", 1)
    cases = [
        case("pulse", n / 300, seed=n, outputs={"alerts": ACTUAL[:n]}, message=f"diff {n}", **BULK)
        for n in range(250)
    ]
    page = visit(cases, fragment="#case=" + quote("pulse[batch-a-seed99]"))
    expect(page.get_by_role("dialog").locator("pre.prose")).to_have_text("diff 99")
    expect(page.locator(".timeline .mark.unaligned")).to_have_count(60)
    page.keyboard.press("Escape")
    expect(listed(page)).to_have_count(25)
    page.get_by_role("button", name="Show more").click()
    expect(listed(page)).to_have_count(225)
    page.locator("#grid a").click()
    expect(page.locator("tr.lacking")).to_have_count(30)


def test_hostile_text_is_escaped_everywhere(visit):
    outputs = (Output(HOSTILE, HOSTILE, (Field(HOSTILE, "text", HOSTILE),)), Output("bare"))
    named = {"domain": HOSTILE, "tags": (HOSTILE, "x")}
    hostile = case(
        HOSTILE,
        0.5,
        HOSTILE,
        mode=HOSTILE,
        expected={HOSTILE: [{HOSTILE: "x"}], "bare": [1, [2]]},
        outputs={HOSTILE: [{HOSTILE: HOSTILE}], "bare": [float("nan"), {HOSTILE: 10**30}]},
        trace=Trace((Series(HOSTILE, HOSTILE, [1, 1e300], [0, 1]),), {}, {"bare": [-1e300]}),
        **dict.fromkeys(("message", "stdout", "code", "metric"), HOSTILE),
    )
    tasks = [task(HOSTILE, description=HOSTILE, outputs=outputs, **named), *TASKS]
    page = visit([hostile, *CASES], tasks)
    page.locator("select[name=candidate]").select_option(index=3)
    listed(page).click()
    for place in (".description", ".source code", ".diff ins >> nth=0", ".board", "#grid"):
        expect(page.locator(place)).to_contain_text("<script>window.pwned=1</script>")
    assert page.evaluate("window.pwned") is None
    expect(page.locator("img, [onfocus]")).to_have_count(0)
    expect(page.locator("script")).to_have_count(4)
    assert not set(page.locator("main, dialog").evaluate_all(ALL_TEXT)) & set("\0\x1b\u202e")


ALL_TEXT = "nodes => nodes.map(node => node.textContent).join('')"


def test_an_empty_run_and_an_invalid_task_both_render(visit):
    expect(visit([], []).get_by_role("heading", level=1)).to_have_text("0 candidates on 0 tasks")
    page = visit([*CASES, case("faulty", 0, "", status="broken", message="line 3: bad key")])
    listed(page).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("line 3: bad key")
