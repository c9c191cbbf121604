"""A brief as Markdown, for a terminal or a prompt."""

import json

from pytest_nlsense.tasks.brief import Brief, BriefField, BriefInput, BriefOutput
from pytest_nlsense.text import count, printable

_LIMITS = {
    "timeout": "CPU seconds",
    "memory": "MiB of memory",
    "model_calls": "model calls",
    "output_items": "output items",
}
_MODELS = {"text": "a text model", "image": "an image model", "audio": "an audio model"}


def brief_text(brief: Brief) -> str:
    blocks = [f"# Task: {brief.name}", brief.description.replace("\n", "\n\n")]
    for stream in brief.inputs:
        blocks += _input(stream)
    for output in brief.outputs:
        blocks += _output(output)
    blocks += ["## The run", "\n".join(f"- {line}" for line in _run(brief))]
    text = "\n\n".join(block for block in blocks if block)
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return printable(text)


def _input(stream: BriefInput) -> list[str]:
    blocks = [f"## Input `{stream.name}`", stream.description, _timing(stream)]
    blocks.append(_fields(stream.fields, "Its items arrive as the data file has them."))
    if stream.size is None:
        return [*blocks, "No items are shown: the data is downloaded when the task first runs."]
    if not stream.examples:
        return [*blocks, "In some runs it has no items."]
    lines = (f"    {json.dumps(item, ensure_ascii=False)}" for item in stream.examples)
    lead = f"Examples, as JSON, from a run with {count(stream.size, 'item')} on this stream:"
    return [*blocks, lead, "\n".join(lines)]


def _timing(stream: BriefInput) -> str:
    if stream.time_field:
        return f"Each item arrives at the time in its `{stream.time_field}`."
    if stream.own_times:
        return "Each item arrives at a time of its own, which the clock shows."
    if stream.every is None:
        return "A table: all of it arrives before any timed item."
    return f"An item arrives every {_number(stream.every)} s, from the start of the run."


def _output(stream: BriefOutput) -> list[str]:
    order = "The order of its items " + ("counts." if stream.ordered else "does not count.")
    fields = _fields(stream.fields, "Its items have the fields that the descriptions name.")
    return [f"## Output `{stream.name}`", stream.description, order, fields]


def _fields(fields: tuple[BriefField, ...] | None, otherwise: str) -> str:
    return otherwise if fields is None else "\n".join(map(_field, fields))


def _field(field: BriefField) -> str:
    facts = [field.type, *["key"] * field.key]
    if isinstance(field.tolerance, str):
        facts.append(f"within {field.tolerance}")
    elif field.tolerance is not None:
        facts.append(f"within {_number(field.tolerance)}{' s' * (field.type == 'time')}")
    description = " ".join(field.description.split())
    return f"- `{field.name}` ({', '.join(facts)})" + (f": {description}" if description else "")


def _run(brief: Brief) -> list[str]:
    lines = []
    if len(brief.inputs) > 1:
        lines.append("The inputs are merged by time. At equal times they come in the order above.")
    if brief.run_on:
        lines.append(f"The clock runs on for {_number(brief.run_on)} s after the last item.")
    else:
        lines.append("The run ends at the last item.")
    if brief.tick:
        tick = _number(brief.tick)
        lines.append(f"In stream mode, the clock also stops at a tick every {tick} s of a gap.")
    if any(field.key for stream in brief.outputs for field in stream.fields or ()):
        lines.append("An output item earns nothing unless its key fields are right.")
    if brief.uses_model:
        lines.append(f"Solving it takes {_MODELS[brief.uses_model]}.")
    if brief.limits:
        limits = (f"{_number(value)} {_LIMITS[name]}" for name, value in brief.limits.items())
        lines.append(f"Limits: {', '.join(limits)}.")
    return lines


def _number(value: float) -> str:
    return f"{value:.10g}"
