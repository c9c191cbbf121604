"""The result that the fixture returns: a `CaseResult` with the inputs that were delivered."""

import copy
from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.case.results import iso_times
from pytest_nlsense.result import CaseResult
from pytest_nlsense.runtime.wire import ANY_OUTPUT


class RunResult(CaseResult, frozen=True, dict=True):
    """The result of `nlsense.run`."""

    @cached_property
    def inputs(self) -> list[dict[str, Any]]:
        """List `{"stream", "item", "at"}` for each input, in the order of delivery."""
        inputs = []
        for prepared in vars(self).get("_prepared", ()):
            for index, at in enumerate(iso_times(prepared.timeline.times)):
                stream, item = prepared.visible_input(index)
                inputs.append({"stream": stream, "item": copy.deepcopy(item), "at": at})
        return inputs


class _AnyStreams(dict[str, list[Any]]):
    """Streams that nothing declares. If the agent emitted nothing at all, each is empty."""

    def __missing__(self, name: str) -> list[Any]:
        if self:  # a misspelled name would hide the items
            raise KeyError(
                f"The agent emitted nothing on {name!r}, only on {', '.join(map(repr, self))}. "
                f"If that stream may be empty, write .get({name!r}, [])."
            )
        return []


def run_result(result: CaseResult, prepared: tuple[PreparedTask, ...] = ()) -> RunResult:
    values = asdict(result)
    if ANY_OUTPUT in result.outputs:
        outputs, emitted = _AnyStreams(), _AnyStreams()
        pairs = zip(result.outputs[ANY_OUTPUT], result.emitted[ANY_OUTPUT], strict=True)
        for (stream, item), at in pairs:
            outputs.setdefault(stream, []).append(item)
            emitted.setdefault(stream, []).append(at)
        values |= {"outputs": outputs, "emitted": emitted}
    own = RunResult(**values)
    vars(own)["_prepared"] = prepared  # not a field, so that the result still converts to a dict
    return own
