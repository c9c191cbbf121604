"""The process that builds and starts each task of a checkout, and reports what it sent."""

import faulthandler
import os
import re
import sys
import threading
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import msgspec

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.importer import shim
from pytest_nlsense.importer.messages import (
    PACKAGE,
    Failure,
    Message,
    Plan,
    RecordedTask,
    Request,
    StreamText,
    Unconvertible,
)
from pytest_nlsense.importer.missing_data import MissingFiles, unzip_for
from pytest_nlsense.importer.task_classes import describe, select_classes
from pytest_nlsense.importer.values import ItemCopier
from pytest_nlsense.text import encodable


def main() -> None:
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=Request)
    # The tasks' prints go to standard error, so that they cannot mix with the messages.
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)
        faulthandler.dump_traceback_later(request.timeout, exit=True)
        for message in _messages(request):
            faulthandler.cancel_dump_traceback_later()  # the importer may be slow to read
            pipe.write(msgspec.json.encode(message) + b"\n")
            pipe.flush()
            faulthandler.dump_traceback_later(request.timeout, exit=True)
    os._exit(0)  # without waiting for threads that a task left behind


def _messages(request: Request) -> Iterator[Message]:
    sys.path += [request.checkout, os.getcwd()]
    shim.install()
    missing_files = MissingFiles()
    try:
        classes, others = select_classes(request)
    except NlsenseError as error:
        yield Failure("", encodable(str(error)))
        return
    except (Exception, SystemExit) as error:
        yield Failure("", encodable(f"The checkout's tasks cannot be imported: {describe(error)}"))
        return
    yield Plan(list(classes), others)
    for name, cls in list(classes.items())[request.skip :]:
        try:
            yield _record_with_data(name, cls, Path(request.work), missing_files)
        except Unconvertible as error:
            yield Failure(name, encodable(str(error)))


def _record_with_data(name: str, cls: type, work: Path, files: MissingFiles) -> RecordedTask:
    """Record a task. Start again each time that an archive supplies a file that it lacked."""
    while True:
        try:
            return _record(name, cls, work)
        except Unconvertible:
            raise
        except (Exception, SystemExit) as error:
            missing = files.cause_of(error)
            if missing is None:
                raise Unconvertible(f"raises {describe(error)}") from None
            if not unzip_for(missing, work / PACKAGE):
                raise Unconvertible(f"lacks {missing}") from None


def _record(name: str, cls: type, work: Path) -> RecordedTask:
    copier = ItemCopier(work)
    recorder = shim.Recorder.current = shim.Recorder(copier.copy)
    earlier_threads = set(threading.enumerate())
    task = cls()
    try:
        task.init_input_stream(None)
        task.init_output_stream(None)
    except NotImplementedError:  # a task for the batch and stream sandboxes only
        task.init_environment(None)
    recorder.seconds = 0
    task.start_task(None)
    for thread in set(threading.enumerate()) - earlier_threads:
        thread.join()

    fed = dict.fromkeys(each.stream for each in recorder.sent)
    streams = recorder.streams.values()
    outputs = [each.stream_id for each in streams if each.is_output and each.stream_id not in fed]
    inputs = [each for each in fed | recorder.streams if each not in outputs]
    if not fed:
        raise Unconvertible("sends no item. Its `start_task` must call `add_item` on an input.")
    if not outputs:
        raise Unconvertible("has no output. Its `init_output_stream` must fetch a stream.")
    tag = getattr(task, "task_tag", None)
    return RecordedTask(
        name=name,
        description=_text(getattr(task, "task_description", None)),
        inputs=_with_descriptions(inputs, getattr(task, "input_stream_description", None)),
        outputs=_with_descriptions(outputs, getattr(task, "output_stream_description", None)),
        sent=recorder.sent,
        media=copier.media_types(),
        seconds=recorder.seconds,
        reference=_text(getattr(task, "agent_example", None)),
        tags={
            kind: _tag_words(getattr(tag, kind, None))
            for kind in ("difficulty", "domain", "modality", "scene")
        },
    )


def _with_descriptions(names: list[str], described: Any) -> list[StreamText]:
    """Pair streams with descriptions by name, and then in order, since some are misnamed."""
    by_name = {each.stream_id: each for each in getattr(described, "streams", ())}
    spare = (each for name, each in by_name.items() if name not in names)
    texts = []
    for name in names:
        text = by_name.get(name) or next(spare, None)
        fields = {_text(key): _text(about) for key, about in getattr(text, "fields", {}).items()}
        texts.append(StreamText(_text(name), _text(getattr(text, "description", None)), fields))
    return texts


def _text(value: object) -> str:
    return "" if value is None else encodable(str(value))


def _tag_words(tag: object) -> list[str]:
    if isinstance(tag, list | tuple):
        return [word for each in tag for word in _tag_words(each)]
    text = _text(tag.value if isinstance(tag, Enum) else tag)
    # Some tasks store the printed form of a list of enum members.
    return re.findall(r"'([^']+)'", text) or [text] * bool(text)


if __name__ == "__main__":
    main()
