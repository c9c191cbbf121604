from collections.abc import AsyncIterator
from typing import Any


async def agent(events: Any) -> AsyncIterator[tuple[str, dict[str, str]]]:
    opened: dict[str, dict[str, str]] = {}
    async for stream, item in events:
        name = item["name"]
        if stream is None:
            if opened.get(name) is item:
                yield "alerts", {"name": name, "opened_at": item["at"]}
        elif item["state"] == "closed":
            opened.pop(name, None)
        elif name not in opened:
            opened[name] = item
            events.set_timer(2, item)
