# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Cut the driveway's frames into videos, and log each vehicle that arrives or leaves."""

import re
from datetime import datetime, timedelta
from typing import Any

from chainstream.llm import get_model, make_prompt

QUESTION = (
    "These frames, in order, show one vehicle on a driveway, with the house on the left. Reply "
    "with three words. First its movement, going by its position and not the way it faces: "
    "arriving (towards the house), leaving (away from it) or still. Then car, van or bicycle. "
    "Then its paint: red, blue, yellow, white or green."
)
ANSWER = re.compile(
    r"(?P<direction>arriving|leaving)\W+(?P<vehicle>car|van|bicycle)\W+"
    r"(?P<colour>red|blue|yellow|white|green)"
)
LONGEST_GAP = timedelta(seconds=5)


def videos_of(frames: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    videos: list[list[dict[str, Any]]] = []
    previous = None
    for frame in frames:
        at = datetime.fromisoformat(frame["at"])
        if previous is None or at - previous > LONGEST_GAP:
            videos.append([])
        videos[-1].append(frame)
        previous = at
    return videos


def process_data(input_streams: dict[str, list[Any]]) -> dict[str, list[Any]]:
    videos = [video for video in videos_of(input_streams["frames"]) if len(video) > 1]
    prompts = [make_prompt(QUESTION, [item["frame"] for item in video]) for video in videos]
    log = []
    for video, reply in zip(videos, get_model("image").query_many(prompts), strict=True):
        if answer := ANSWER.search(reply.lower()):
            log.append({"start": video[0]["at"], **answer.groupdict()})
    return {"log": log}
