"""Print pip constraints that pin each dependency to the oldest release that is allowed."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["formats"] + extras["langchain"]:
    if ">=" in requirement:
        print(requirement.replace(">=", "=="))
