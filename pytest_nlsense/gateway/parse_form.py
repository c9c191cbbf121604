"""Parse the multipart form of an agent's transcription request."""

import logging
import re
from typing import Any

from python_multipart.multipart import Field, File, FormParser, parse_options_header

from pytest_nlsense.gateway.endpoint import Upload
from pytest_nlsense.gateway.server_http import MAX_BODY_SIZE, Rejected
from pytest_nlsense.text import shorten

MAX_PARTS = 64
_MULTIPART = "multipart/form-data"
_FIELD_NAME = re.compile(rb"[\w\[\].-]+")


def parse_form(content_type: str, body: bytes) -> tuple[dict[str, Any], Upload]:
    """Return the list of values of each field, and the uploaded file."""
    fields: dict[str, Any] = {}
    upload = None
    for name, file_name, data in _read_parts(content_type, body):
        if name == b"file":
            # The file's name differs from case to case. Only its format matters.
            suffix = re.search(rb"\.(\w{1,8})\Z", file_name)
            upload = Upload(f"audio.{suffix[1].decode().lower() if suffix else 'wav'}", data)
        elif _FIELD_NAME.fullmatch(name):
            fields.setdefault(name.decode(), []).append(data.decode(errors="replace"))
    if upload is None:
        raise Rejected(400, "The request has no 'file'.")
    return fields, upload


def _read_parts(content_type: str, body: bytes) -> list[tuple[bytes, bytes, bytes]]:
    """Return the field name, file name and data of each part."""
    parts: list[tuple[bytes, bytes, bytes]] = []

    def add(name: bytes | None, file_name: bytes | None, data: bytes | None) -> None:
        if len(parts) == MAX_PARTS:
            raise Rejected(413, f"A form is limited to {MAX_PARTS} parts.")
        parts.append((name or b"", file_name or b"", data or b""))

    def on_field(field: Field) -> None:
        add(field.field_name, None, field.value)

    def on_file(file: File) -> None:
        file.file_object.seek(0)
        add(file.field_name, file.file_name, file.file_object.read())

    try:
        boundary = parse_options_header(content_type)[1].get(b"boundary")
        if not boundary:
            raise Rejected(400, f"A transcription request must be {_MULTIPART}.")
        in_memory = {"MAX_MEMORY_FILE_SIZE": MAX_BODY_SIZE}
        parser = FormParser(_MULTIPART, on_field, on_file, boundary=boundary, config=in_memory)
        # The response tells the agent what is wrong. Keep it out of this process's log.
        for component in (parser, parser.parser):
            if component:
                component.logger = logging.Logger(__name__, logging.CRITICAL)
        try:
            parser.write(body)
        finally:
            parser.parser = None  # break a reference cycle, which would keep the data in memory
    except ValueError as error:
        raise Rejected(400, f"The form is not valid: {shorten(str(error), 200)}") from None
    return parts
