"""Read a sheet of a workbook, with python-calamine."""

import csv
import io
import re
import zipfile
from datetime import date, time, timedelta
from typing import Any

from pytest_nlsense.data.errors import EmptyFileError, OptionNeededError
from pytest_nlsense.data.file_lookup import MAX_BYTES, DataFile, read_bytes, too_large_error
from pytest_nlsense.data.readers import csv as csv_reader
from pytest_nlsense.data.readers.binary import check_has_data, import_extra, library_errors
from pytest_nlsense.data.readers.column_table import check_size, wanted_columns
from pytest_nlsense.data.readers.file_source import reject_records
from pytest_nlsense.data.table import ABSENT, Table, match_name, normalize_name
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Input

Grid = list[list[Any]]

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
# The library reads these cells as empty or as 0, so they are changed to text first.
_AS_TEXT = {
    # An error in xlsx.
    rb'(<(?:\w+:)?c\s[^<>]*\bt=)"e"': rb'\1"str"',
    # A formula with no saved result, as libraries write it.
    rb'(<c r="\w+"(?: s="\d+")?)(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>': (
        rb'\1 t="str"><v>=\2</v></c>'
    ),
    # An error in ods.
    rb'(?: office:[\w-]+="[^"]*")* calcext:value-type="error"': b' office:value-type="string"',
}


def _validate_sheet(key: str, value: Any) -> None:
    if type(value) not in (str, int) or value == "":
        raise TaskError(f"`sheet` must be a sheet's name, or its number from 1, not {value!r}.")


OPTIONS = {"sheet": _validate_sheet, **csv_reader.HEADER_OPTIONS}


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read `sheet`, or the only visible sheet that has the input's columns."""
    reject_records(file, spec)
    calamine = import_extra("python_calamine", file)
    check_has_data(file)
    content = io.BytesIO(read_bytes(file))
    with library_errors(file, "a workbook"):
        _check_unpacked_size(file, content)
        content = _with_errors_as_text(content)
        content.seek(0)
        try:
            workbook = calamine.CalamineWorkbook.from_filelike(content)
        except calamine.CalamineError:
            if "EncryptedPackage".encode("utf-16-le") not in content.getvalue():
                raise
            raise TaskError(f"{file} has a password. Save it again without one.") from None
        sheet = _choose_sheet(file, workbook, spec)
        cells = sheet.to_python(skip_empty_area=False)
    grid = [list(map(_to_value, row)) for row in cells]
    if not any(cell is not None for row in grid for cell in row):
        raise EmptyFileError(f"{file}: the sheet {sheet.name!r} is empty. Choose another `sheet`.")
    return SheetTable(file, sheet.name, grid, spec)


class SheetTable(csv_reader.CsvTable):
    """A sheet whose header, units and totals are found as in CSV. Its cells keep their types."""

    def __init__(self, file: DataFile, sheet: str, grid: Grid, spec: Input) -> None:
        self._sheet = sheet
        super().__init__(file, _to_csv(grid), spec, "xlsx", delimiter=",")
        skipped = set(self._skipped)
        rows = [row for at, row in enumerate(grid[self._layout.line + 1 :]) if at not in skipped]
        self._columns = {at: [row[at] for row in rows] for at in self._columns}
        self.delimiter, self.uses_decimal_commas = "", False

    def _record_location(self, record: int) -> str:
        return f"{self.name}, sheet {self._sheet!r}, row {self._layout.line + record + 2}"


def _check_unpacked_size(file: DataFile, content: io.BytesIO) -> None:
    """Refuse what calamine cannot hold: it allocates every cell up to the last one in use."""
    if not content.getvalue().startswith(b"PK"):
        return
    with zipfile.ZipFile(content) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise too_large_error(file)
        for name in filter(_SHEET.fullmatch, archive.namelist()):
            with archive.open(name) as sheet:
                used = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
            if used:
                width = sum((code - 64) * 26**at for at, code in enumerate(reversed(used[1])))
                fix = f"Delete the unused rows and columns up to {(used[1] + used[2]).decode()}."
                check_size(file, int(used[2]), width, fix)


def _with_errors_as_text(content: io.BytesIO) -> io.BytesIO:
    """Return a workbook in which a cell such as `#DIV/0!` has that text, as it does in CSV."""
    if not content.getvalue().startswith(b"PK"):
        return content
    changed = {}
    with zipfile.ZipFile(content) as archive:
        names = dict.fromkeys(archive.namelist())
        for name in (name for name in names if _SHEET.fullmatch(name) or name == "content.xml"):
            xml = original = archive.read(name)
            if any(sign in xml for sign in (b't="e"', b"<f>", b'type="error"')):
                for pattern, text in _AS_TEXT.items():
                    xml = re.sub(pattern, text, xml)
            if xml != original:
                changed[name] = xml
        if not changed:
            return content
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as writer:
            for name in names:
                writer.writestr(name, changed.get(name) or archive.read(name))
    return copy


def _choose_sheet(file: DataFile, workbook: Any, spec: Input) -> Any:
    names, wanted = workbook.sheet_names, spec.options.get("sheet")
    if wanted is None:
        visible = [
            workbook.get_sheet_by_name(each.name)
            for each in workbook.sheets_metadata
            if each.visible == type(each.visible).Visible and each.typ == type(each.typ).WorkSheet
        ]
        filled = sorted((each for each in visible if each.height), key=lambda each: -each.height)
        filled = [each for each in filled if _has_columns(each, spec)] or filled
        if len(filled) > 1:
            raise OptionNeededError(file, "xlsx", "sheet", [each.name for each in filled])
        return filled[0] if filled else workbook.get_sheet_by_index(0)
    if (name := match_name(str(wanted), names)) is not ABSENT:
        return workbook.get_sheet_by_name(name)
    if isinstance(wanted, int) and 1 <= wanted <= len(names):
        return workbook.get_sheet_by_index(wanted - 1)
    raise TaskError(f"{file} has no sheet {wanted!r}. {did_you_mean(str(wanted), names, 'sheets')}")


def _has_columns(sheet: Any, spec: Input) -> bool:
    cells = {normalize_name(str(cell)) for row in sheet.to_python(nrows=200) for cell in row}
    return cells.issuperset(map(normalize_name, wanted_columns(spec)))


def _to_value(cell: Any) -> Any:
    if isinstance(cell, timedelta):
        cell = cell.total_seconds()
    if isinstance(cell, float):  # a workbook stores whole numbers as floats too
        return int(cell) if cell.is_integer() and abs(cell) <= 2**53 else cell
    if isinstance(cell, date | time):
        return cell.isoformat()
    return None if cell == "" else cell


def _to_csv(grid: Grid) -> bytes:
    """Write one line for each row, so that line numbers are row numbers."""
    text = io.StringIO()
    csv.writer(text).writerows(
        ["" if cell is None else " ".join(str(cell).splitlines()) for cell in row] for row in grid
    )
    return text.getvalue().encode()
