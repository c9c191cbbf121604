"""Which tasks an outage ends without running their agents."""

from types import SimpleNamespace

import pytest

from pytest_nlsense import NlsenseError
from pytest_nlsense.case.outages import Outages
from pytest_nlsense.gateway.proxy import ModelUse


@pytest.mark.parametrize(
    ("failing", "other", "ends"),
    [("text", "text", True), ("audio", "text", False), ("text", None, False), (None, None, False)],
)
def test_a_streak_ends_its_task_and_those_with_the_same_model(failing, other, ends):
    task = SimpleNamespace(name="one", uses_model=failing)
    outages = Outages()
    for _ in range(25):
        outages.check(task)
        outages.record_agent(task, ModelUse(fault="no key", outage=True))
    with pytest.raises(NlsenseError, match="no key"):
        outages.check(task)
    try:
        outages.check(SimpleNamespace(name="another", uses_model=other))
    except NlsenseError:
        assert ends
    else:
        assert not ends
    outages.clear()
    outages.check(task)
