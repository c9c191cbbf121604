"""Read the records of a FIT activity file, with fitdecode."""

import io
from collections import Counter
from typing import Any

from pytest_nlsense.data.errors import EmptyFileError, RecordsNeededError
from pytest_nlsense.data.file_lookup import DataFile, read_bytes
from pytest_nlsense.data.readers.binary import check_has_data, import_extra, library_errors
from pytest_nlsense.data.readers.column_table import ColumnTable
from pytest_nlsense.data.readers.file_source import Options
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import did_you_mean
from pytest_nlsense.tasks.task import Input

OPTIONS: Options = {}

_SHORT_NAMES = {"position_lat": "lat", "position_long": "lon"}
_DEGREES_PER_SEMICIRCLE = 180 / 2**31


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read the `record` messages, or those that `records` names."""
    fitdecode = import_extra("fitdecode", file)
    check_has_data(file)
    wanted = spec.records or "record"
    rows = []
    kinds: Counter[str] = Counter()
    with library_errors(file, "a FIT file"):
        # Some devices misstate a field's size, which the library can read past.
        for frame in fitdecode.FitReader(
            io.BytesIO(read_bytes(file)),
            check_crc=fitdecode.CrcCheck.RAISE,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        ):
            if frame.frame_type == fitdecode.FIT_FRAME_DATA:
                kinds[frame.name] += 1
                if frame.name == wanted:
                    rows.append(_to_row(frame))
    if not rows:
        known = [name for name, _ in kinds.most_common() if not name.startswith("unknown")]
        hint = did_you_mean(wanted, known, "messages")
        message = f"{file} has no {wanted!r} messages. {hint} Name one with `records`."
        raise RecordsNeededError(message, known) if known else EmptyFileError.of(file)
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: [row.get(name) for row in rows] for name in names}
    return ColumnTable(file, columns, len(rows), lambda row: f"{wanted} {row + 1}")


def _to_row(message: Any) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for field in message.fields:
        name, value = _SHORT_NAMES.get(field.name, field.name), field.value
        if field.units == "semicircles" and isinstance(value, int):
            value *= _DEGREES_PER_SEMICIRCLE
        # A name can occur twice, once without a value.
        if name and not name.startswith("unknown") and row.get(name) is None:
            row[name] = value
    return row
