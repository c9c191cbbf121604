"""Read the repeated elements of an XML file as rows, streaming it through defusedxml."""

from array import array
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from xml.parsers import expat

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from pytest_nlsense.data.errors import RecordsNeededError
from pytest_nlsense.data.file_lookup import DataFile, open_unpacked, too_large_error
from pytest_nlsense.data.readers.base import INFERRING
from pytest_nlsense.data.readers.binary import check_has_data
from pytest_nlsense.data.readers.column_table import ColumnTable, check_size, column_filter
from pytest_nlsense.data.readers.file_source import Options
from pytest_nlsense.data.where import RowFilter
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Input

OPTIONS: Options = {}

MAX_XML_BYTES = 2**34
_BLOCK_BYTES = 2**18
_MAX_DEPTH = 100
_SURVEYED_ELEMENTS = 50_000
_INFERRED_ROWS = 50_000


def read_table(file: DataFile, spec: Input, format: str) -> ColumnTable:
    """Read the elements that `records` names."""
    if spec.records is None:
        names = _survey(file)
        others = f" (other elements: {', '.join(names[1:6])})" if names[1:] else ""
        raise RecordsNeededError(
            f"{file} is XML. Name the element that is a row, as in `records: {names[0]}`{others}.",
            names,
        )
    return read_elements(file, spec, spec.records)


def read_elements(
    file: DataFile, spec: Input, records: str, rename: Callable[[str], str] = str
) -> ColumnTable:
    """Read a row from each element at `records`. `rename` maps dotted paths to column names."""
    rows = _RowReader(file, spec, records, rename)
    is_inferring = INFERRING in spec.options
    is_whole = rows.parse(until=lambda: is_inferring and len(rows.lines) >= _INFERRED_ROWS)
    lines = rows.lines
    if not lines:
        hint = did_you_mean(records, names := _survey(file), "elements")
        message = f"{file} has no element {records!r}. {hint} Name one with `records`."
        raise RecordsNeededError(message, names)
    table = ColumnTable(file, rows.finish(), len(lines), lambda n: f"line {lines[n]}", True)
    table.is_partial = not is_whole
    return table


@lru_cache(maxsize=10_000)
def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


class _Parser:
    """Streams a file to the methods `start` and `end`, and tracks the open elements."""

    def __init__(self, file: DataFile) -> None:
        self.file = file
        self.path: list[str] = []
        # Only its expat parser is used, which refuses entities. No tree is built.
        self.expat: Any = DefusedXMLParser().parser
        self.expat.ordered_attributes = False
        self.expat.DefaultHandlerExpand = self.expat.CharacterDataHandler = None
        self.expat.CommentHandler = self.expat.ProcessingInstructionHandler = None
        self.expat.SkippedEntityHandler = self._refuse_entity
        self.expat.StartElementHandler, self.expat.EndElementHandler = self.start, self.end

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.path.append(_local_name(tag))
        if len(self.path) > _MAX_DEPTH:
            raise self._error(f"the XML is nested more than {_MAX_DEPTH} deep.")

    def end(self, tag: str) -> None:
        self.path.pop()

    def parse(self, until: Callable[[], bool]) -> bool:
        """Parse the file, and return False if `until` ended that early."""
        check_has_data(self.file)
        with open_unpacked(self.file, MAX_XML_BYTES) as stream:
            while block := stream.read(_BLOCK_BYTES):
                if until():
                    return False
                if stream.tell() > MAX_XML_BYTES:
                    raise too_large_error(self.file, limit=MAX_XML_BYTES)
                self._feed(block)
        self._feed(b"")
        return True

    def _feed(self, block: bytes) -> None:
        try:
            self.expat.Parse(block, not block)
        except DefusedXmlException as error:
            self._refuse_entity(getattr(error, "name", "") or getattr(error, "sysid", ""))
        except expat.ExpatError as error:
            fix = "The file seems truncated: export it again."
            if block or not self.path:
                fix = "Fix it there, or export the file again."
            problem = expat.ErrorString(error.code)
            raise self._error(
                f"not valid XML at column {error.offset + 1}: {problem}. {fix}"
            ) from None
        except (ValueError, LookupError) as error:
            raise self._error(f"its encoding cannot be read ({error}). Save it as UTF-8.") from None

    def _refuse_entity(self, name: str, is_parameter: bool = False) -> None:
        raise self._error(
            f"the entity {name!r} is refused, since an entity can expand without limit or read "
            "another file. Write out its text instead."
        ) from None

    def _error(self, problem: str) -> TaskError:
        return TaskError(f"{self.file}, line {self.expat.CurrentLineNumber}: {problem}")


class _RowReader(_Parser):
    """Keeps only the needed columns of the rows that `where` may keep."""

    def __init__(
        self, file: DataFile, spec: Input, records: str, rename: Callable[[str], str]
    ) -> None:
        super().__init__(file)
        self.lines = array("Q")
        self._records = [step.rpartition(":")[2] for step in records.strip("/").split("/")]
        self._rename, self._is_needed = rename, column_filter(spec)
        self._filter = RowFilter(spec)
        self._columns: dict[str, Any] = {}
        self._share = lru_cache(maxsize=10_000)(str)  # so that equal cells are one object
        self._depth = 0  # of the open row's element; 0 outside a row
        self._line = 0
        self._row: dict[str, Any] = {}
        self._open: list[tuple[str, list[str]]] = []  # dotted paths and their pieces of text

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        super().start(tag, attributes)
        if self._open:
            self._enter(f"{self._open[-1][0]}{self.path[-1]}.", attributes)
        elif not self._depth and self.path[-len(self._records) :] == self._records:
            self._depth = len(self.path)
            if not self._filter.drops(attributes):
                self._row, self._line = {}, self.expat.CurrentLineNumber
                self._enter("", attributes)

    def end(self, tag: str) -> None:
        if self._open:
            prefix, pieces = self._open.pop()
            self.expat.CharacterDataHandler = self._open[-1][1].append if self._open else None
            if text := "".join(pieces).strip():
                self._add(prefix[:-1] or "text", text)
            if not self._open and not self._filter.drops(self._row, is_whole=True):
                self._store_row()
        if len(self.path) == self._depth:
            self._depth = 0
        self.path.pop()

    def finish(self) -> dict[str, Any]:
        """Return the columns. If a value repeats in any row, its column holds lists."""
        for cells in filter(None, self._columns.values()):
            cells += [None] * (len(self.lines) - len(cells))
            if list in set(map(type, cells)):
                cells[:] = [[cell] if isinstance(cell, str) else cell for cell in cells]
        return self._columns

    def _enter(self, prefix: str, attributes: dict[str, str]) -> None:
        self._open.append((prefix, []))
        self.expat.CharacterDataHandler = self._open[-1][1].append
        for name, value in attributes.items():
            self._add(prefix + _local_name(name), value)

    def _add(self, path: str, value: str) -> None:
        name = self._rename(path)
        if not self._is_needed(name):
            self._columns.setdefault(name, None)
        elif (earlier := self._row.get(name)) is None:
            self._row[name] = self._share(value)
        elif isinstance(earlier, list):
            earlier.append(value)
        else:
            self._row[name] = [earlier, value]

    def _store_row(self) -> None:
        size = len(self.lines)
        for name, cell in self._row.items():
            cells = self._columns.setdefault(name, [])
            cells += [None] * (size - len(cells))
            cells.append(cell or None)
        self.lines.append(self._line)
        if size % 1000 == 0:
            width = sum(map(bool, self._columns.values()))
            check_size(self.file, size, width, "Keep fewer with `where` and `fields`.")


class _Survey(_Parser):
    """Counts the values that the elements at each path hold."""

    def __init__(self, file: DataFile) -> None:
        super().__init__(file)
        self.size = 0
        self.values: Counter[tuple[str, ...]] = Counter()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.path) > 1:  # the root's children are rows, not its values
            self.values[tuple(self.path)] += 1
        super().start(tag, attributes)
        self.values[tuple(self.path)] += max(len(attributes), 1) if self.path[1:] else 0
        self.size += 1


def _survey(file: DataFile) -> list[str]:
    """List the choices for `records` near the start of the file, the likeliest first."""
    survey = _Survey(file)
    survey.parse(until=lambda: survey.size > _SURVEYED_ELEMENTS)
    uses = Counter(path[-1] for path in survey.values)
    paths = (path for path, _ in survey.values.most_common())
    return list(dict.fromkeys("/".join(p[-2:] if uses[p[-1]] > 1 else p[-1:]) for p in paths))
