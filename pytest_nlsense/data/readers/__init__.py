"""Readers turn an input's source into tables of raw rows.

To add a file format, write a module in this folder that fits `file_source.FormatModule`, and add
one line to `builtin_sources`.
"""

from pytest_nlsense.data.readers.file_source import FileSource
from pytest_nlsense.data.source import Source


def builtin_sources() -> list[Source]:
    """Return a source for each built-in file format."""
    return [
        FileSource("csv", (".csv",), module="csv"),
        FileSource("tsv", (".tsv", ".tab"), module="csv"),
        FileSource("json", (".json", ".geojson"), module="json"),
        FileSource("jsonl", (".jsonl", ".ndjson"), module="json"),
        FileSource("live", (), module="live_recording"),
    ]
