"""Make pytest-timeout's time a limit on the agent, so that an agent that loops breaks no task."""

from typing import Any

import pytest

from pytest_nlsense.case.executor import OuterTimeout

_TIMEOUT = pytest.StashKey[OuterTimeout]()


def timeout_of(item: pytest.Item) -> OuterTimeout | None:
    return item.stash.get(_TIMEOUT, None)


class TimeoutHooks:
    """Notes each item's timeout, whether an option, the ini file or a marker set it."""

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_timeout_set_timer(self, item: pytest.Item, settings: Any) -> None:
        def restart(seconds: float) -> None:
            hook = item.config.hook
            hook.pytest_timeout_cancel_timer(item=item)
            hook.pytest_timeout_set_timer(item=item, settings=settings._replace(timeout=seconds))

        item.stash.setdefault(_TIMEOUT, OuterTimeout(settings.timeout, restart))
