"""Detect agents of the mode `flow`. This runs outside the sandbox."""

import re
from pathlib import Path

from pytest_nlsense import Mode


class Flow(Mode):
    name = "flow"
    driver = Path(__file__).with_name("flow_driver.py")

    def detect(self, source: str) -> bool:
        # Use a regex, not a parser: an agent with a syntax error is still a flow agent.
        return re.search(r"(?m)^async +def +flow *\(", source) is not None
