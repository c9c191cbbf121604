"""A user's test may freeze the clock. The harness's deadlines and verdicts must not change."""

import email.utils
import sys
import time

import freezegun
import pytest
import time_machine
from attempts import run
from projects import RIGHT, write

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.retry import _wait_in_headers
from pytest_nlsense.reporting.folder import lock_folder

pytestmark = pytest.mark.timeout(60)


@pytest.fixture(params=["freezegun", "time-machine"])
def frozen(request):
    if request.param == "freezegun":
        return freezegun.freeze_time("2001-02-03")
    return time_machine.travel("2001-02-03", tick=False)


@pytest.mark.parametrize("platform", [sys.platform, "darwin"], ids=["forked", "spawned"])
def test_an_agent_that_blocks_is_a_limit(tmp_path, frozen, monkeypatch, platform):
    with frozen, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        result = run(tmp_path, "import os; os.read(os.pipe()[0], 1)", timeout=0.1)
    assert result.status == "limit" and "real time" in result.message
    assert result.seconds > 0.3


@pytest.mark.parametrize("isolation", ["auto", "off"])
def test_the_agent_keeps_its_virtual_clock(tmp_path, frozen, isolation):
    code = """
        import datetime, time
        from time import monotonic
        before = monotonic()
        time.sleep(30)
        print(round(monotonic() - before), datetime.datetime.now().year, time.gmtime().tm_year)
    """
    with frozen:
        result = run(tmp_path, code, isolation=isolation)
        assert time.gmtime().tm_year == 2001
    assert (result.status, result.stdout) == ("passed", "30 2026 2026\n"), result.message
    assert result.emitted == run(tmp_path, code).emitted


def test_a_folder_in_use_is_refused(tmp_path, frozen):
    with lock_folder(tmp_path), frozen, pytest.raises(NlsenseError, match="in use"):
        lock_folder(tmp_path)


def test_a_date_to_retry_at_is_compared_with_the_real_time(frozen):
    date = email.utils.formatdate(time.time() + 100)
    with frozen:
        assert 0 < _wait_in_headers({"retry-after": date}) <= 100


@pytest.mark.slow
def test_the_package_may_be_first_imported_while_time_is_frozen(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT})
    project.makepyfile("""
        import freezegun, pytest_nlsense

        INLINE = '''
        nlsense: 1
        description: Copy.
        inputs:
          vitals: {items: [{at: 2026-01-05T08:00:00, bpm: 130}], time: {field: at}}
        outputs:
          alerts: {items: [{at: 2026-01-05T08:00:00, bpm: 130}], fields: {at: time, bpm: number}}
        '''
        RIGHT = open("gen_out/high_pulse.py").read()
        WAITS = "import time; t = time.monotonic(); time.sleep(9); assert time.monotonic() > t + 8"

        def test_frozen(tmp_path):
            (tmp_path / "inline.yaml").write_text(INLINE)
            with freezegun.freeze_time("2001-02-03"):
                for task in ("high_pulse", tmp_path / "inline.yaml"):
                    result = pytest_nlsense.run_agent(task, code=RIGHT)
                    assert result.status == "passed", result.message
                result = pytest_nlsense.run_agent("high_pulse", code="while 1: pass", timeout=0.1)
                assert result.status == "limit"
                result = pytest_nlsense.run_agent("high_pulse", code=RIGHT, isolation="off")
                assert result.status == "passed"

        @freezegun.freeze_time("2001-02-03")
        def test_fixture(nlsense):
            assert nlsense.run("high_pulse", code=RIGHT).status == "passed"

        def test_afterwards():
            code = RIGHT + WAITS
            result = pytest_nlsense.run_agent("high_pulse", code=code, isolation="off")
            assert result.status == "passed", result.message
    """)
    project.runpytest_subprocess("--ignore=tasks", "--timeout=40").assert_outcomes(passed=3)
