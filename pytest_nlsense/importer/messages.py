"""The messages between the importer and the child process that runs a checkout's code."""

from typing import Any

from msgspec import Struct

PACKAGE = "ChainStreamSandBox"
MEDIA_FOLDER = "media"


class Request(Struct, frozen=True):
    checkout: str
    work: str  # a temporary folder, with a copy of the checkout's package
    includes: list[str]
    names: list[str]  # the classes to convert; empty for the default ones
    every_class: bool
    timeout: float
    skip: int = 0  # the number of tasks that an earlier child dealt with


class Plan(Struct, frozen=True, tag=True):
    """The child's first message. One `RecordedTask` or `Failure` follows for each name."""

    names: list[str]
    others: int  # classes that were not selected


class Failure(Struct, frozen=True, tag=True):
    name: str  # empty if the checkout itself cannot be loaded
    problem: str


class StreamText(Struct, frozen=True):
    """A stream's name, and what its task says about it."""

    name: str
    description: str = ""
    fields: dict[str, str] = {}


class Sent(Struct, frozen=True):
    stream: str
    seconds: float  # how long the task had slept by then
    item: Any


class RecordedTask(Struct, frozen=True, tag=True):
    name: str
    description: str
    inputs: list[StreamText]  # in the order in which they were first sent to
    outputs: list[StreamText]
    sent: list[Sent]
    media: dict[str, dict[str, str]]  # by stream and key: image, images or audio
    seconds: float  # all of its sleeps
    reference: str
    tags: dict[str, list[str]]  # by difficulty, domain, modality and scene


Message = Plan | Failure | RecordedTask


class Unconvertible(Exception):
    """A task cannot be converted. The message says why."""
