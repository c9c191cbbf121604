"""Turn a recorded task into the files of a pack."""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import groupby, pairwise
from typing import Any

import msgspec

from pytest_nlsense.data.readers.live_recording import Arrival
from pytest_nlsense.data.timeline import DEFAULT_START
from pytest_nlsense.importer.messages import RecordedTask, Sent, StreamText
from pytest_nlsense.tasks import yaml_writer
from pytest_nlsense.tasks.parser import FORMAT
from pytest_nlsense.tasks.task import ARRIVAL_FIELD, common_type
from pytest_nlsense.text import as_datetime

# After the last item, ChainStream's sandbox waits for five polls that are a second apart.
_FINAL_WAIT = 4


class TaskFiles:
    """A task's files. Their paths are relative to the pack."""

    def __init__(self, task: RecordedTask, metric: str | None) -> None:
        self._task = task
        self._metric = metric
        self._sent: dict[str, list[Sent]] = {stream.name: [] for stream in task.inputs}
        for each in task.sent:
            self._sent[each.stream].append(each)
        self._steps = _even_steps(task.sent)
        self._stem = "/".join([*_slugs(task.tags["domain"])[:1], task.name])
        self.task_path = f"tasks/{self._stem}.yaml"

    def contents(self, uses_model: str | None = None) -> dict[str, bytes]:
        """Return the files. The task file is last, so that it is written last."""
        files = {}
        encode_lines = msgspec.json.Encoder().encode_lines
        for name, sent in self._sent.items():
            if sent and self._steps is not None:
                files[f"raw_data/{self._source(name)}"] = encode_lines(each.item for each in sent)
        if self._steps is None:
            files[f"raw_data/{self._source('')}"] = encode_lines(_arrivals(self._task.sent))
        if self._task.reference.strip():
            files[f"reference_agents/{self._stem}.py"] = self._task.reference.encode()
        files[self.task_path] = yaml_writer.dump(self._declaration(uses_model)).encode()
        return files

    def media_paths(self) -> set[str]:
        """Return the paths of the images and sounds that its items name."""
        values = (
            each.item.get(key)
            for each in self._task.sent
            for key in self._task.media.get(each.stream, ())
            if isinstance(each.item, dict)
        )
        paths = (path for v in values if v for path in (v if isinstance(v, list) else [v]))
        return {path.replace("..", "raw_data", 1) for path in paths}

    def _source(self, stream: str) -> str:
        if self._steps is None:
            return f"{self._task.name}/recording.jsonl"
        number = list(self._sent).index(stream) + 1  # since two names may have one slug
        return f"{self._task.name}/{'_'.join([str(number), *_slugs([stream])])}.jsonl"

    def _declaration(self, uses_model: str | None) -> dict[str, Any]:
        task = self._task
        tags = _slugs(word for words in task.tags.values() for word in words)
        declaration = {
            "nlsense": FORMAT,
            "description": _statement(task),
            "tags": list(dict.fromkeys(tags)),
            "uses_model": uses_model,
            "metric": self._metric,
            "run_on": round(task.seconds - task.sent[-1].seconds + _FINAL_WAIT, 6),
            "inputs": {stream.name: self._input(stream) for stream in task.inputs},
            # Without `fields`, every key of an expected item is compared, as on ChainStream.
            "outputs": {stream.name: _described("", stream.fields) for stream in task.outputs},
        }
        return {key: value for key, value in declaration.items() if value}

    def _input(self, stream: StreamText) -> dict[str, Any]:
        """Declare an input. `fields` would drop the other keys, so only media gets them."""
        name, sent = stream.name, self._sent[stream.name]
        media = self._task.media.get(name)
        fields = _fields([each.item for each in sent], media, stream.fields) if media else {}
        undeclared = {key: about for key, about in stream.fields.items() if key not in fields}
        keys = _described(stream.description, undeclared)
        if not sent:
            keys |= {"items": []}
        elif self._steps is None:
            source = {"use": "live", "path": self._source(name), "stream": name}
            keys |= {"source": source, "time": {"field": ARRIVAL_FIELD}}
            if fields:
                fields[ARRIVAL_FIELD] = {"type": "time", "hidden": True}
        else:
            step = self._steps[name]
            keys |= {"source": self._source(name)} | ({"time": {"every": step}} if step else {})
        return keys | {"sample": False} | ({"fields": fields} if fields else {})


def _even_steps(sent: list[Sent]) -> dict[str, float] | None:
    """Return each input's interval, or 0 for a burst. Return None if they need exact times.

    Bursts can only come one after the other at the start, and then at most one paced stream.
    """
    steps: dict[str, float] = {}
    for name, group in groupby(sent, lambda each: each.stream):
        times = [each.seconds for each in group]
        gaps = {round(later - earlier, 6) for earlier, later in pairwise(times)}
        if name in steps or any(steps.values()) or len(gaps) > 1 or times[0] != sent[0].seconds:
            return None
        steps[name] = gaps.pop() if gaps else 0
    return steps


def _arrivals(sent: list[Sent]) -> Iterator[Arrival]:
    # A microsecond for each item keeps the order of those that were sent at the same time.
    for index, each in enumerate(sent):
        offset = timedelta(seconds=each.seconds, microseconds=index)
        yield Arrival(each.stream, each.item, as_datetime(DEFAULT_START) + offset)


def _statement(task: RecordedTask) -> str:
    """Return what the agent must do, which ChainStream states only in its outputs' descriptions."""
    lines = [
        f"Write to `{stream.name}`: {stream.description.strip() or 'no description is given.'}"
        for stream in task.outputs
    ]
    return "\n".join([task.description.strip(), *lines]).strip()


def _described(description: str, fields: dict[str, str]) -> dict[str, Any]:
    lines = [f"- `{name}`: {' '.join(about.split())}" for name, about in fields.items()]
    text = "\n".join([description.strip(), *lines]).strip()
    return {"description": text} if text else {}


def _fields(items: list[Any], media: dict[str, str], about: dict[str, str]) -> dict[str, Any]:
    """Declare every key that the items have."""
    values: dict[str, list[Any]] = {}
    for item in items:
        for key, value in item.items() if isinstance(item, dict) else ():
            values.setdefault(key, []).append(value)
    return {
        key: {"type": media.get(key) or common_type(own)} | _described(about.get(key, ""), {})
        for key, own in values.items()
    }


def _slugs(words: Iterable[str]) -> list[str]:
    slugs = ("_".join(re.findall(r"[^\W_]+", word.lower()))[:60] for word in words)
    return [slug for slug in slugs if slug]
