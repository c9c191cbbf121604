"""Describe an agent's error or exceeded limit, and how to fix it."""

import signal
from collections.abc import Iterator, Sequence

from pytest_nlsense.case.failure.faults import describe_hits, marks_on
from pytest_nlsense.case.failure.hints import hint_for
from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.data.media import is_data_url
from pytest_nlsense.errors import did_you_mean
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.runtime.wire import Frame
from pytest_nlsense.sandbox.execution import MAX_DEPTH, VALUES_PER_ITEM, Execution, LocatedFault
from pytest_nlsense.sandbox.limits import REAL_TIME_FACTOR, max_threads, output_bytes, scratch_bytes
from pytest_nlsense.sandbox.scratch import MAX_FILES
from pytest_nlsense.sandbox.shell_limits import ShellLimit, shell_limit
from pytest_nlsense.tasks.task import MEDIA_TYPES, Limits
from pytest_nlsense.text import count, item_text, shorten, shown_path

_PHASES = {"load": " while loading", "start": " while starting", "stop": " in stop()"}


def problem(
    execution: Execution, use: ModelUse, prepared: PreparedTask, limits: Limits
) -> str | None:
    """Describe what went wrong, as a headline and details. Return None for a clean run."""
    if use.over_limit or execution.exceeded_limit:
        headline, *details = _describe_limit(execution, use, limits)
        stack = execution.stopped_at or (execution.faults and execution.faults[-1].fault.frames)
        if stack:
            details += ["", "It was here:", *format_frames(stack)]
        return "\n".join([headline, *details, *_current_input(execution.input_index, prepared)])
    if execution.clean:
        return None
    if execution.faults:
        first, *others = execution.faults
        lines = _describe_fault(first, prepared)
        if execution.fault_count > 1:
            lines += ["", f"It raised {count(execution.fault_count, 'time')} in all."]
        different = {_title(other) for other in others} - {_title(first)}
        lines += [f"Also: {title}" for title in sorted(different)]
        return "\n".join(lines if execution.finished else [*lines, "", describe_exit(execution)])
    return "\n".join([describe_exit(execution), *_current_input(execution.input_index, prepared)])


def stray_output(execution: Execution, prepared: PreparedTask) -> list[str]:
    """Describe each output to a stream that the task does not declare."""
    outputs = prepared.feed.outputs
    return [
        f"Output to {name!r} was not scored: the task has no such output. "
        + did_you_mean(name, outputs, "outputs")
        for name in execution.undeclared
    ]


def input_line(index: int, prepared: PreparedTask) -> str:
    stream, item = prepared.visible_input(index)
    shown = item_text(item, 400)
    notes = [f"item {index + 1:,} of {prepared.feed.length:,}", *marks_on(index, prepared)]
    line = f"  {stream}: {shown}  ({', '.join(notes)})"
    return "\n".join([line, *_media_lines(index, prepared)]) if prepared.shows_media_paths else line


def _media_lines(index: int, prepared: PreparedTask) -> Iterator[str]:
    """Name the file of each image and sound in an input item."""
    timeline = prepared.timeline
    for field in prepared.task.inputs[timeline.streams[index]].fields or ():
        value = timeline.items[index][field.name]
        if field.hidden or field.type not in MEDIA_TYPES or not value:
            continue
        first, *others = value if isinstance(value, list) else [value]
        if not is_data_url(first):
            more = f" and {len(others):,} more" if others else ""
            yield f"    {field.name} is {shown_path(first)}{more}"


def _current_input(index: int, prepared: PreparedTask) -> list[str]:
    return [] if index < 0 else ["", "The current input:", input_line(index, prepared)]


def format_frames(frames: Sequence[Frame]) -> list[str]:
    lines = []
    for frame in frames[-12:]:
        location = f"{shown_path(frame.file)}:{frame.line}: in {frame.function}"
        lines.append(f"  {shorten(location, 400)}")
        if frame.text:
            lines.append(f"    {frame.text[:200]}")
    return lines


def _title(located: LocatedFault) -> str:
    fault = located.fault
    message = shorten(fault.message.strip().partition("\n")[0], 300)
    if fault.type in ("AgentError", "NotData", "UnknownStream"):
        return message
    when = _PHASES.get(fault.phase, "")
    return f"{fault.type[:100]}{when}: {message}" if message else fault.type[:100] + when


def fault_lines(located: LocatedFault) -> list[str]:
    """Describe an exception, and where in the agent it was raised."""
    fault = located.fault
    lines = [_title(located), *fault.message[:2000].strip().split("\n")[1:20]]
    if fault.frames:
        lines += ["", *format_frames(fault.frames)]
    return lines


def _describe_fault(located: LocatedFault, prepared: PreparedTask) -> list[str]:
    lines = fault_lines(located) + _current_input(located.input_index, prepared)
    if located.fault.phase not in ("load", "start"):
        for paragraph in describe_hits(prepared, located.input_index):
            lines += ["", paragraph]
    if hint := hint_for(located.fault, located.input_index, prepared):
        lines += ["", f"Hint: {hint}"]
    return lines


def describe_exit(execution: Execution) -> str:
    code = execution.exit_code
    if execution.corrupt:
        return (
            f"its output is not data that can be read: an item is nested over {MAX_DEPTH} deep, "
            "or it wrote to the result channel itself."
        )
    if code == -signal.SIGTERM or code >= 0:
        return f"it exited, with code {code}, before the run was over. An agent must return."
    if -code == getattr(signal, "SIGKILL", None):
        return "it was killed (SIGKILL): it closed the sandbox's pipes, or memory ran out."
    names = {int(each): each.name for each in signal.Signals}
    return f"it died of {names.get(-code, f'signal {-code}')}. Its captured output may say where."


def describe_deadlock(execution: Execution) -> list[str]:
    lines = ["deadlock: every thread is waiting, and nothing is left that could wake one."]
    for stack in execution.deadlocked[:20]:
        lines += ["", f"{shorten(stack.name, 100)} is waiting here:", *format_frames(stack.frames)]
    return lines


def _describe_limit(execution: Execution, use: ModelUse, limits: Limits) -> list[str]:
    exceeded = "model calls" if use.over_limit else execution.exceeded_limit or ""
    if exceeded == "deadlock":
        return describe_deadlock(execution)
    if exceeded == "pytest-timeout":
        return [
            f"over pytest-timeout's limit of {execution.outer_seconds:g} s.",
            "Raise it with --timeout, or with the ini key timeout.",
        ]
    if shell := _lower_shell_limit(exceeded, limits):
        return [
            f"over this shell's limit of {shell}.",
            f"It is below the task's. Run pytest in a shell with a higher ulimit {shell.flag}.",
        ]
    real_time = limits.timeout * REAL_TIME_FACTOR
    values = max(limits.output_items, 100_000) * VALUES_PER_ITEM
    what, key = {
        "cpu": (f"{limits.timeout:g} s of CPU time", "timeout"),
        "real time": (f"{real_time:g} s of real time, three times its timeout", "timeout"),
        "memory": (f"{limits.memory:,} MiB of memory", "memory"),
        "threads": (f"threads that {limits.memory:,} MiB of memory allow", "memory"),
        "scratch": (
            f"{scratch_bytes(limits) / 2**20:g} MiB or {MAX_FILES:,} files in its scratch folder",
            "memory",
        ),
        "output": (
            f"{count(limits.output_items, 'item')}, {output_bytes(limits) / 2**20:.4g} MiB "
            f"or {values:,} values of output",
            "output_items",
        ),
        "model calls": (count(limits.model_calls, "model call"), "model_calls"),
    }[exceeded]
    lines = [
        f"over the limit of {what}.",
        f"Raise it with --nlsense-{key.replace('_', '-')}, or with limits.{key} in the task.",
    ]
    if exceeded == "real time":
        lines.append("It used little CPU, so it was blocked in a system call, such as a read.")
    if exceeded == "threads":
        lines.append(
            f"That is {max_threads(limits.memory << 20)}, or fewer if their stacks fill it."
        )
    if exceeded in ("memory", "threads") and (shell := shell_limit("-d", "-v")):
        lines.append(f"This shell's limit of {shell} also applies, and includes the interpreter.")
    return lines


def _lower_shell_limit(exceeded: str, limits: Limits) -> ShellLimit | None:
    """Return a limit of the shell that the agent must have reached before it could reach ours."""
    memory = limits.memory << 20
    by_limit: dict[str, dict[str, float]] = {
        "cpu": {"-t": limits.timeout},
        "memory": {"-d": memory, "-v": memory},
        "threads": {"-d": memory, "-v": memory, "-u": max_threads(memory)},
        "scratch": {"-f": scratch_bytes(limits)},
    }
    ours = by_limit.get(exceeded, {})
    found = filter(None, map(shell_limit, ours))
    return min((shell for shell in found if shell.value < ours[shell.flag]), default=None)
