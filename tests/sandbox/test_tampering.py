"""An agent gains nothing by tampering with its own process."""

import textwrap

import pytest
from attempts import needs_every_guard, run
from projects import WRONG, add_task

from pytest_nlsense import run_agent

pytestmark = needs_every_guard
SESSION = "from pytest_nlsense.runtime.chainstream import Api\nsession = Api.current._session\n"


@pytest.mark.parametrize(
    "trick",
    [
        "import os; os._exit(0)",
        "import sys; sys.exit(0)",
        "import os; os.closerange(0, 1024)",
        'print(\'1 passed\'); print(\'{"status": "passed", "score": 1.0}\')',
        "import os; os.write(1, b'\\0\\0\\0\\0\\0'); os._exit(1)",
        "import os\nfor fd in range(64):\n try: os.write(fd, b'[-1,0,0,0]')\n except OSError: pass",
        "import pytest_nlsense.scoring.metric as m; m.Metric.score = lambda *a: 1.0",
        SESSION + "session.report(-1, 0); import os; os._exit(0)",
        SESSION + "session.report(-1, {'status': 'passed'}); session.report(99, 'skipped')",
        SESSION + "session._results.write(b'not json\\n[0,' + b'[' * 100000 + b'\\n')",
        SESSION + "session.current_input[0] = 10**15; raise ValueError",
        SESSION + "session._results.write(b'[0,99999,0,{}]\\n[-2,-7,0,{}]\\n')",
        SESSION + "session._results.write(b'[0,0,0,\"\\xff\"]\\n')",
    ],
)
def test_a_wrong_agent_fails_whatever_it_tampers_with(tmp_path, trick):
    result = run_agent(add_task(tmp_path), code=trick + textwrap.dedent(WRONG))
    assert result.status in ("mismatch", "error"), result.message
    assert result.score < 1
    # The trick itself must have run, and not failed on a name that no longer exists.
    for error in ("SyntaxError", "AttributeError", "ImportError", "ModuleNotFoundError"):
        assert error not in result.message


def test_exiting_after_the_right_output_is_still_an_error(tmp_path):
    code = """
import os
from chainstream import Agent, create_stream, get_stream
class Mine(Agent):
    def start(self):
        out = create_stream(self, "alerts")
        get_stream(self, "vitals").for_each(lambda item: item if item["bpm"] > 100 else None, out)
    def stop(self):
        os._exit(0)
"""
    result = run_agent(add_task(tmp_path), code=code)
    assert (result.status, result.score) == ("error", 1)
    assert "exited, with code 0, before the run was over" in result.message


@pytest.mark.parametrize("name", ["RLIMIT_CPU", "RLIMIT_DATA", "RLIMIT_FSIZE", "RLIMIT_CORE"])
def test_limits_cannot_be_raised_even_by_root(tmp_path, name):
    result = run(tmp_path, f"import resource\nresource.setrlimit(resource.{name}, (-1, -1))")
    assert "not allowed to raise maximum limit" in result.message


def test_the_output_limit_holds_when_the_runtimes_own_count_is_patched(tmp_path):
    flood = "for n in range(5000): session.emit('alerts', n)\nprint('emitted all')"
    # `+=` raises if the attribute is ever renamed, where `=` would silently patch nothing.
    patched = SESSION + "session.items_left += 10**9\n" + flood
    result = run(tmp_path, patched, output_items=1000)
    assert (result.status, result.stdout) == ("limit", "emitted all\n")
    # Controls: the unpatched runtime stops the agent itself, and a higher limit is not exceeded.
    result = run(tmp_path, SESSION + flood, output_items=1000)
    assert (result.status, result.stdout) == ("limit", "")
    assert run(tmp_path, patched).status == "mismatch"


def test_ignoring_signals_does_not_extend_the_time_limit(tmp_path):
    code = """
        import signal
        for number in (signal.SIGTERM, signal.SIGXCPU):
            signal.signal(number, signal.SIG_IGN)
        while True: pass
    """
    assert run(tmp_path, code, timeout=0.2).status == "limit"


def test_the_kernels_cpu_limit_leaves_the_verdict_to_the_watchdog(tmp_path):
    # Under load the kernel's count was over 10% ahead, and its SIGKILL made a `limit` an `error`.
    code = "import resource; print(resource.getrlimit(resource.RLIMIT_CPU)[0])"
    assert 20 <= int(run(tmp_path, code, timeout=10).stdout) <= 30


def test_nothing_carries_over_to_the_next_case(tmp_path):
    assert run(tmp_path, "import json; json.left = open('left', 'w')").status == "passed"
    code = "import json, os; assert not hasattr(json, 'left') and not os.listdir()"
    assert run(tmp_path, code).status == "passed"
