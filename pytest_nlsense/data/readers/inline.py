"""Read the `items` that are written in the task file itself."""

from collections.abc import Hashable

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.jsonable import as_mapping
from pytest_nlsense.data.readers.base import Reader
from pytest_nlsense.data.records import item_location, records_table
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.tasks.task import Input


class InlineReader(Reader):
    def __init__(self, task_name: str) -> None:
        self._name = f"the `items` in {task_name}"

    @property
    def cache_key(self) -> Hashable:
        return self._name

    def read_table(self, file: DataFile | None, request: SourceRequest, spec: Input) -> Table:
        rows = [as_mapping(row) for row in spec.items or ()]
        return records_table(
            self._name, request.task_dir, rows, spec.records, item_location, is_jsonable=False
        )
