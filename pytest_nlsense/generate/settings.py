"""The settings that shape generated agents, and how to compare them with stored ones."""

import json
from collections.abc import Mapping
from typing import Any

from pytest_nlsense import __version__
from pytest_nlsense.generate.prompts import Templates

# These keys identify the prompts. Every other key is an option that the user chose.
_PROMPT_KEYS = ("templates", "user_templates", "version")


class GenerationSettings:
    """The settings of this run. `record` is the form that candidates and logs store."""

    def __init__(self, options: Mapping[str, Any], templates: Templates) -> None:
        self._templates = templates
        self.record = {
            **options,
            "templates": templates.digest(),
            "user_templates": templates.user_digest(),
            "version": __version__,
        }

    def user_changes(self, stored: Mapping[str, Any]) -> list[str]:
        """Describe each setting that the user changed. An upgrade alone changes none."""
        keys = [
            key
            for key in {**self.record, **stored}
            if key not in _PROMPT_KEYS and stored.get(key) != self.record.get(key)
        ]
        if not self._has_same_user_templates(stored):
            keys.append("templates")
        return [
            f"{key} was {json.dumps(stored.get(key))}, "
            f"and is now {json.dumps(self.record.get(key))}"
            for key in keys
        ]

    def has_same_prompts(self, stored: Mapping[str, Any]) -> bool:
        """Check the templates and the version, which decides how briefs are worded."""
        return all(stored.get(key) == self.record[key] for key in ("templates", "version"))

    def _has_same_user_templates(self, stored: Mapping[str, Any]) -> bool:
        if stored.get("templates") == self.record["templates"]:
            return True
        if "user_templates" in stored:
            return bool(stored["user_templates"] == self.record["user_templates"])
        return stored.get("templates") == self._templates.digest_in_0_1()
