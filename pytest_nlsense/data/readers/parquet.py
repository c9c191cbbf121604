"""Read Parquet files, with pyarrow."""

from typing import Any

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.readers.binary import import_extra, library_errors, path_or_buffer
from pytest_nlsense.data.readers.column_table import (
    ColumnTable,
    check_size,
    column_filter,
    decode_binary,
)
from pytest_nlsense.data.readers.file_source import Options, reject_records
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input

OPTIONS: Options = {}


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read the columns that the input needs."""
    reject_records(file, spec)
    parquet = import_extra("pyarrow.parquet", file)
    with (
        library_errors(file, "a Parquet file"),
        parquet.ParquetFile(
            path_or_buffer(file), page_checksum_verification=True, coerce_int96_timestamp_unit="us"
        ) as opened,
    ):
        columns: dict[str, Any] = dict.fromkeys(opened.schema_arrow.names)
        names = list(filter(column_filter(spec), columns))
        fix = "Declare fewer `fields`, or save only the rows that the task needs."
        check_size(file, opened.metadata.num_rows, len(names), fix)
        table = opened.read(names, use_threads=False)
        for name in names:
            try:
                columns[name] = _to_python(table[name])
            except OverflowError:
                raise TaskError(
                    f"{file}, column {name!r}: a time is outside the years 1 to 9999. "
                    "Correct it, or leave the column out of `fields`."
                ) from None
    return ColumnTable(file, columns, table.num_rows)


def _to_python(cells: Any) -> list[Any]:
    import pyarrow as pa

    kind = cells.type
    if pa.types.is_float32(kind):  # through text, so that 0.1 stays 0.1
        cells = cells.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_timestamp(kind) and kind.unit == "ns":  # Python's times have microseconds
        cells = cells.cast(pa.timestamp("us", kind.tz), safe=False)
    elif getattr(kind, "unit", None) == "ns":
        in_microseconds = pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")
        cells = cells.cast(in_microseconds, safe=False)
    return decode_binary(cells.to_pylist())
