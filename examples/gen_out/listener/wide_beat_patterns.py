# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List the couplets, and the stretches of bigeminy and trigeminy."""

from typing import Any

from chainstream import Agent, create_stream, get_stream

# How the latest beats read when a wide one continues the pattern, and the wide beats it needs.
PATTERNS = {"bigeminy": ("WNW", 2), "trigeminy": ("WNNW", 3)}


def letter(beat: dict[str, Any]) -> str:
    if beat["rr_ms"] > 825:
        return "?"
    return "W" if beat["width_ms"] >= 44 else "N"


class WideBeatPatterns(Agent):
    def start(self) -> None:
        self.latest = ""
        self.wides: list[dict[str, Any]] = []  # the latest two
        self.open: dict[str, dict[str, Any]] = {}
        self.couplets = create_stream(self, "couplets")
        self.stretches = create_stream(self, "stretches")
        get_stream(self, "beats").for_each(self.on_beat)

    def on_beat(self, beat: dict[str, Any]) -> None:
        self.latest = self.latest[-3:] + letter(beat)
        if self.latest == "NWWN":
            first, second = self.wides
            self.couplets.add_item({"first_beat": first["beat"], "apart_ms": second["rr_ms"]})
        if not self.latest.endswith("W"):
            return
        self.wides = [*self.wides[-1:], beat]
        for pattern, (letters, _) in PATTERNS.items():
            if not self.latest.endswith(letters):
                self.close(pattern)
                self.open[pattern] = {"first_beat": beat["beat"], "wide_beats": 0}
            self.open[pattern]["last_beat"] = beat["beat"]
            self.open[pattern]["wide_beats"] += 1

    def close(self, pattern: str) -> None:
        stretch = self.open.pop(pattern, None)
        _, needed = PATTERNS[pattern]
        if stretch and stretch["wide_beats"] >= needed:
            self.stretches.add_item({"pattern": pattern, **stretch})

    def stop(self) -> None:
        for pattern in PATTERNS:
            self.close(pattern)
