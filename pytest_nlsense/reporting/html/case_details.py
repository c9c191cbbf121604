"""Pack the data of the case dialog into compressed chunks that the page decodes on demand."""

import base64
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from pytest_nlsense.reporting.formatting import format_interval, format_latency, format_score
from pytest_nlsense.reporting.html import reasons
from pytest_nlsense.reporting.html.diff_budget import DiffBudget
from pytest_nlsense.reporting.html.diff_table import row_key
from pytest_nlsense.reporting.html.media import MediaStore
from pytest_nlsense.reporting.html.stream_details import stream_details
from pytest_nlsense.reporting.json_format import json_bytes
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.result import ATTEMPTED, CaseResult, Cause, InputItem, Series, Trace
from pytest_nlsense.scoring.pooling import separate
from pytest_nlsense.scoring.verdict import Emitted
from pytest_nlsense.text import cut_middle, printable

CHUNK_SIZE = 100  # cases
_MAX_TEXT_CHARS = 8_000
_MAX_CODE_CHARS = 40_000


def packed_details(
    cases: Sequence[CaseResult],
    full_cases: Iterable[CaseResult],
    tasks: Mapping[str, DeclaredTask],
    media: MediaStore,
) -> Iterator[str]:
    """Yield chunks of JSON, compressed with zlib and encoded in base64, and fill `media`.

    `full_cases` yields the same cases as `cases`, including their bulky keys.
    """
    budget = DiffBudget(cases)
    remaining = iter(full_cases)
    while True:
        chunk = _Chunk(budget, media)
        for case in islice(remaining, CHUNK_SIZE):
            chunk.add(case, tasks[case.task])
        if not chunk.cases:
            return
        yield chunk.packed()


class _Chunk:
    """A group of consecutive cases. Data that several share is computed and stored once."""

    def __init__(self, budget: DiffBudget, media: MediaStore) -> None:
        self._budget, self._media = budget, media
        self.cases: list[dict[str, Any]] = []
        self._shared: dict[bytes, int] = {}
        # Maps a hash of the streams to their index in `shared`, and whether they have a table.
        self._stream_cache: dict[int, tuple[int, bool]] = {}

    def add(self, case: CaseResult, task: DeclaredTask) -> None:
        similarity, interval = case.code_similarity, case.recordings_interval
        # A baseline holds only for the test split and the task's own metric.
        baselines = task.baselines if (case.split, case.metric) == ("test", task.metric) else {}
        difference = reasons.first_difference(case)
        self.cases.append(
            {
                "threshold": case.threshold,
                "metric": printable(case.metric or ""),
                "code_similarity": None if similarity is None else format_score(similarity, "", 2),
                "calls": case.usage.calls,
                "latency": case.latency and format_latency(case.latency),
                "content_score": None
                if case.content_score in (None, case.score)
                else format_score(case.content_score),
                "interval": interval and format_interval(interval),
                "baselines": [(printable(n), format_score(v, "", 2)) for n, v in baselines.items()],
                "hints": [_truncate(hint, _MAX_TEXT_CHARS) for hint in reasons.hints(case.message)],
                "difference": difference and _difference(difference),
                "message": _truncate(case.message, _MAX_TEXT_CHARS),
                "stdout": _truncate(case.stdout, _MAX_TEXT_CHARS),
                "code": _truncate(case.code, _MAX_CODE_CHARS),
                "streams": self._shared_streams(case, task),
                "parts": list(self._parts(case)),
            }
        )

    def packed(self) -> str:
        data = json_bytes({"shared": list(map(msgspec.Raw, self._shared)), "cases": self.cases})
        return base64.b64encode(zlib.compress(data, 3)).decode()

    def _share(self, value: Any) -> int:
        """Store `value` once, and return its index in the chunk's `shared` list."""
        return self._shared.setdefault(json_bytes(value), len(self._shared))

    def _parts(self, case: CaseResult) -> Iterator[dict[str, Any]]:
        """Yield the inputs of each recording, or those of the case if it has no recordings."""
        trace = case.trace or Trace()
        if not case.recordings:
            yield self._inputs(trace, 0)
        by_score = sorted(range(len(case.recordings)), key=lambda n: case.recordings[n].score)
        ranks = {number: rank for rank, number in enumerate(by_score)}
        for number, recording in enumerate(case.recordings):
            own = trace.recordings[number] if trace.recordings else Trace()
            yield self._inputs(own, ranks[number]) | {
                "name": printable(recording.name),
                "score": recording.score,
                "scoreText": format_score(recording.score),
                "sizes": [sum(side.values()) for side in (recording.expected, recording.actual)],
            }

    def _inputs(self, trace: Trace, rank: int) -> dict[str, Any]:
        seen: Counter[str | None] = Counter()
        causes = []
        for cause in trace.causes:
            causes.append(self._cause(cause, rank + seen[cause.output]))
            seen[cause.output] += 1
        return {
            "inputs": self._share(list(map(_with_printable_names, trace.inputs))),
            "faults": self._share(trace.faults),
            "causes": causes,
        }

    def _cause(self, cause: Cause, rank: int) -> dict[str, Any]:
        def shown(item: InputItem) -> list[Any]:
            media = [(file.field, self._media.add(file, rank)) for file in item.media]
            return [item.index, item.stream, item.time, item.text, media]

        return {
            "output": cause.output and printable(cause.output),
            "key": row_key(cause.expected, cause.actual),
            "relation": cause.relation,
            "inputs": list(map(shown, cause.inputs)),
        }

    def _shared_streams(self, case: CaseResult, task: DeclaredTask) -> int:
        """Store the outputs of each part of a case."""
        if case.status not in ATTEMPTED:
            return self._share([])
        trace = case.trace or Trace()
        # A case that was re-scored by an untimed metric still has its windows.
        expected = Emitted(case.expected, trace.expected, trace.windows if case.timed else {})
        actual = Emitted(case.outputs, trace.actual)
        key = hash(json_bytes([case.task, expected, actual, case.recordings]))
        cached = self._stream_cache.get(key)
        with_table = bool(cached and cached[1]) or self._budget.allows(case)
        if not cached or (with_table and not cached[1]):
            sides = [(expected, actual)]
            if case.recordings:
                wanted = separate(expected, [each.expected for each in case.recordings])
                got = separate(actual, [each.actual for each in case.recordings])
                sides = list(zip(wanted, got, strict=True))
            parts = [list(stream_details(*each, task, with_table)) for each in sides]
            self._stream_cache[key] = self._share(parts), with_table
        return self._stream_cache[key][0]


def _difference(found: reasons.Difference) -> list[str]:
    lines = "\n".join(filter(None, [found.item, *found.details]))
    return [
        _truncate(text, _MAX_TEXT_CHARS) for text in (found.stream, found.kind, found.key, lines)
    ]


def _with_printable_names(series: Series) -> Series:
    field = series.field and printable(series.field)
    return replace(series, stream=printable(series.stream), field=field)


def _truncate(text: str, limit: int) -> str:
    """Keep the start and the end of a long text: a traceback ends with its cause."""
    text = cut_middle(text, limit, "[{} characters left out; cases.jsonl has them]")
    return text if text.replace("\n", "").isprintable() else printable(text)
