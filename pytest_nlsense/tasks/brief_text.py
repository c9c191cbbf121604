"""Format a brief as Markdown, for a terminal or a prompt."""

import json

from pytest_nlsense.tasks.brief import Brief, BriefField, BriefInput, BriefOutput
from pytest_nlsense.text import count, printable

_LIMIT_UNITS = {
    "timeout": "CPU seconds",
    "memory": "MiB of memory",
    "model_calls": "model calls",
    "output_items": "output items",
}
_MODEL_KINDS = {"text": "a text model", "image": "an image model", "audio": "an audio model"}


def brief_text(brief: Brief) -> str:
    blocks = [f"# Task: {brief.name}", brief.description.replace("\n", "\n\n")]
    for stream in brief.inputs:
        blocks += _input_blocks(stream)
    for output in brief.outputs:
        blocks += _output_blocks(output)
    blocks += ["## The run", "\n".join(f"- {line}" for line in _run_facts(brief))]
    text = "\n\n".join(block for block in blocks if block)
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return printable(text)


def _input_blocks(stream: BriefInput) -> list[str]:
    blocks = [f"## Input `{stream.name}`", stream.description, _timing(stream), _faults(stream)]
    blocks.append(_field_list(stream.fields, "Items are delivered as they are in the data file."))
    if stream.size is None:
        return [*blocks, "No items are shown: the data has not been downloaded yet."]
    if not stream.examples:
        return [*blocks, "This stream has no items in some runs."]
    lines = (f"    {json.dumps(item, ensure_ascii=False)}" for item in stream.examples)
    intro = f"Examples, as JSON, from a run with {count(stream.size, 'item')} on this stream:"
    return [*blocks, intro, "\n".join(lines)]


def _timing(stream: BriefInput) -> str:
    if stream.time_field:
        return f"Each item arrives at the time in its `{stream.time_field}` field."
    if stream.own_times:
        return "Each item arrives at its own time, which you can read from the clock."
    if stream.every is None:
        return "This input is a table: all of its items arrive before any timed item."
    return f"An item arrives every {_number(stream.every)} s, from the start of the run."


def _faults(stream: BriefInput) -> str:
    if (faults := stream.faults) is None:
        return ""
    own_time = f" but `{stream.time_field}`" if stream.time_field else ""
    late = f"arrive up to {_number(faults.delay_up_to)} s late, and so may be out of order"
    if stream.time_field:
        late += f". Their `{stream.time_field}` is unchanged"
    shares = (
        (faults.drop, "never arrive"),
        (faults.duplicate, "arrive twice in a row"),
        (faults.delay, late),
        (faults.blank, f"are blank: every value{own_time} is None"),
    )
    lines = [f"- {_number(share * 100)}% of its items {what}." for share, what in shares if share]
    if faults.outages:
        outages = f"{count(faults.outages, 'outage')} of {_number(faults.outage_seconds)} s"
        lines.append(f"- It has {outages}. The items of an outage never arrive.")
    return "\n".join(["This input has faults, which the agent must handle:", "", *lines])


def _output_blocks(stream: BriefOutput) -> list[str]:
    order = "The order of the items " + ("matters." if stream.ordered else "does not matter.")
    fields = _field_list(stream.fields, "Items have the fields named in the descriptions above.")
    if stream.fields == ():
        order = ""
        fields = "An item may have any content. Only the time at which it is emitted counts."
    return [f"## Output `{stream.name}`", stream.description, order, deadline_text(stream), fields]


def deadline_text(stream: BriefOutput) -> str:
    """State an output's deadline. Return an empty string if it has none."""
    if not stream.timed:
        return ""
    due = "as soon as the inputs and the clock settle it, unless the task names another moment"
    if stream.due_described:
        due = "at the moment that the task describes"
    elif stream.due_field:
        due = f"at the time in its `{stream.due_field}` field"
    if stream.deadline_field:
        limit = f"by the time in its `{stream.deadline_field}` field"
    elif stream.deadline is None:
        limit = "within the time that the task allows for that item"
    else:
        limit = f"within {_number(stream.deadline)} s after that" if stream.deadline else "at once"
    if stream.early is not None:
        before = f"at most {_number(stream.early)} s before" if stream.early else "not before"
        limit += f", and {before} it is due"
    return (
        f"Deadline: an item is due {due}. It must be emitted {limit}, on the run's clock. "
        "Otherwise it scores 0."
    )


def _field_list(fields: tuple[BriefField, ...] | None, fallback: str) -> str:
    return fallback if fields is None else "\n".join(map(_field_line, fields))


def _field_line(field: BriefField) -> str:
    facts = [field.type, "key"] if field.key else [field.type]
    if field.exact:
        facts.append("case and spacing count")
    if isinstance(field.tolerance, str):
        facts.append(f"within {field.tolerance}")
    elif field.tolerance is not None:
        unit = " s" if field.type == "time" else ""
        facts.append(f"within {_number(field.tolerance)}{unit}")
    description = " ".join(field.description.split())
    return f"- `{field.name}` ({', '.join(facts)})" + (f": {description}" if description else "")


def _run_facts(brief: Brief) -> list[str]:
    lines = []
    if brief.modes:
        lines.append(f"The agent's mode must be one of these: {', '.join(brief.modes)}.")
    if brief.has_recordings:
        lines.append(
            "The agent is run afresh on each of several recordings, and their counts are pooled "
            "into one score. The timed items shown above are from a practice recording, and "
            "other recordings are scored."
        )
        if any(each.every is None and not each.own_times for each in brief.inputs):
            lines.append("A table is the same for every recording.")
    if len(brief.inputs) > 1:
        lines.append("The inputs are merged by time. Ties arrive in the order listed above.")
    if brief.run_on:
        lines.append(f"The run continues for {_number(brief.run_on)} s after the last item.")
    else:
        lines.append("The run ends at the last item.")
    if brief.tick:
        tick = _number(brief.tick)
        lines.append(
            f"In stream mode, the clock also stops at a tick every {tick} s between items."
        )
    if brief.timezone == "UTC":
        lines.append("The local time zone, which `datetime.now()` shows, is UTC.")
    else:
        lines.append(
            f"The local time zone, which `datetime.now()` shows, is {brief.timezone}. "
            "An item's time that has no offset is still UTC."
        )
    if any(field.key for stream in brief.outputs for field in stream.fields or ()):
        lines.append("An output item scores 0 unless all of its key fields are correct.")
    if brief.uses_model:
        lines.append(f"The task requires {_MODEL_KINDS[brief.uses_model]}.")
    if brief.limits:
        limits = (f"{_number(value)} {_LIMIT_UNITS[name]}" for name, value in brief.limits.items())
        scope = ", for each recording" if brief.has_recordings else ""
        lines.append(f"Limits{scope}: {', '.join(limits)}.")
    if brief.has_recordings and "model_calls" in brief.limits:
        lines.append("Count your model calls: one call over the limit fails the whole task.")
    return lines


def _number(value: float) -> str:
    return f"{value:.10g}"
