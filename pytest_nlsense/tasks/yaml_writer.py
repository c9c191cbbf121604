"""Write a task file's YAML, so that `yaml_tree` reads back the same values."""

from typing import Any

import yaml

from pytest_nlsense.tasks.yaml_tree import needs_quotes

TEXT_TAG = "tag:yaml.org,2002:str"


class TaskDumper(yaml.SafeDumper):
    """PyYAML writes YAML 1.1, and would leave text such as `1e3` unquoted."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        if tag == TEXT_TAG and style is None:
            style = '"' if needs_quotes(value) else "|" if "\n" in value else None
        return super().represent_scalar(tag, value, style)


def dump(
    document: dict[str, Any],
    dumper: type[TaskDumper] = TaskDumper,
    *,
    width: int = 100,
    default_flow_style: bool | None = False,
) -> str:
    text = yaml.dump(
        document,
        Dumper=dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=default_flow_style,
        width=width,
    )
    return text.replace("\xa0", "\\xa0")  # the reader takes some of them for indentation
