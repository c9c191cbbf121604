# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Label each screenshot with the kind of program that it shows."""

import re
from threading import Event

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

QUESTION = (
    "What kind of program is this? Go by the program, not by what its text is about. Reply with "
    "one word: code (a source code editor), email, spreadsheet, chat (instant messages), "
    "shopping (an online shop) or video (a video player)."
)
ACTIVITY = re.compile(r"code|email|spreadsheet|chat|shopping|video")


def process_data(is_stop: Event) -> None:
    screenshots = get_stream_interface("screenshots")
    diary = get_stream_interface("diary")
    model = get_model("image")
    while not is_stop.is_set():
        if (item := screenshots.get()) is None:
            continue
        reply = model.query(make_prompt(QUESTION, item["screenshot"]))
        if activity := ACTIVITY.search(reply.lower()):
            diary.put({"at": item["at"], "activity": activity[0]})
