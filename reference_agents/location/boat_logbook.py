# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
POINTS = (
    "N",
    "NNE",
    "NE",
    "ENE",
    "E",
    "ESE",
    "SE",
    "SSE",
    "S",
    "SSW",
    "SW",
    "WSW",
    "W",
    "WNW",
    "NW",
    "NNW",
)


def entry(fix: Item) -> Item:
    speed, track, depth = fix["speed"], fix["track"], fix["depth"]
    has_heading = speed and track is not None
    return {
        "at": fix["at"],
        "knots": speed * 3600 / 1852 if speed else None,
        "heading": POINTS[int(track / 22.5 + 0.5) % len(POINTS)] if has_heading else None,
        "depth_ft": None if depth is None else depth / 0.3048,
    }


class BoatLogbook(Agent):
    def start(self) -> None:
        get_stream(self, "boat").for_each(entry, create_stream(self, "logbook"))
