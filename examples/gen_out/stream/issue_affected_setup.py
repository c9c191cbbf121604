# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Fill in the operating system and the app's version for each bug report."""

from threading import Event

from _replies import ask, one_of
from chainstream.stream import get_stream_interface

QUESTION = """Read this issue in the tracker of Quillpad, a note-taking app.
bug: true if it says that the app misbehaves, false for wishes, questions, faults in the
documentation and spam.
os: where the reporter sees the bug, worked out from the device or distribution if need be:
windows, macos, linux, android or ios (iPhones and iPads).
version: the version of Quillpad on which they see it, as three numbers, such as 2.9.0."""
SYSTEM = one_of("windows", "macos", "linux", "android", "ios")


def process_data(is_stop: Event) -> None:
    issues = get_stream_interface("issues")
    setups = get_stream_interface("setups")
    while not is_stop.is_set():
        if (issue := issues.get()) is None:
            continue
        setup = ask(QUESTION, issue, bug=one_of("true"), os=SYSTEM, version=str)
        if setup.pop("bug"):
            setups.put({"id": issue["id"], **setup})
