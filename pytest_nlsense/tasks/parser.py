"""Parse and validate a task file. Its streams are parsed in `stream_parser`."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from pytest_nlsense.decoding import decode_or_warn
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks import yaml_tree
from pytest_nlsense.tasks.packs import Pack, builtin_pack
from pytest_nlsense.tasks.section import Section
from pytest_nlsense.tasks.stream_parser import parse_input, parse_output
from pytest_nlsense.tasks.suite_parser import with_suite_keys
from pytest_nlsense.tasks.task import MAX_LIMITS, Limits, Sample, Task, default_threshold
from pytest_nlsense.tasks.timezone_names import parse_timezone
from pytest_nlsense.text import shown_path

FORMAT = 1
TASK_KEYS = (
    "nlsense", "description", "inputs", "outputs", "reference", "agent", "metric", "threshold",
    "sample", "run_on", "tick", "timezone", "uses_model", "solver", "limits", "difficulty", "tags",
    "suite", "modes", "recordings", "baselines",
)  # fmt: skip
DIFFICULTIES = ("easy", "medium", "hard")
MODEL_KINDS = ("text", "image", "audio")
LIMIT_KEYS = Limits.__struct_fields__


def read_document(path: Path) -> Any:
    file_name = shown_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(yaml_tree.MAX_BYTES + 1)
    except OSError as error:
        raise TaskError(f"{file_name}: cannot be read: {error.strerror}.") from None
    if len(data) > yaml_tree.MAX_BYTES:
        raise TaskError(
            f"{file_name}: a task file may be 4 MiB at most. Move its items to a data file."
        )
    return yaml_tree.parse(decode_or_warn(data, file_name), file_name)


def is_task(document: Any) -> bool:
    """Check whether a document is meant to be a task, even if it lacks `nlsense: 1`."""
    if not isinstance(document, Mapping):
        return False
    return "nlsense" in document or {"description", "inputs", "outputs"} <= document.keys()


def read_task(path: Path, pack: Pack) -> Task | None:
    """Parse a task file. Return None if the file belongs to another tool."""
    document = read_document(path)
    if not is_task(document):
        return None
    top = Section(document, shown_path(path))
    return parse_task(top, path.stem, pack.domain_of(path), pack, path)


def fail_at(task: Task, keys: Sequence[str], problem: str) -> NoReturn:
    """Raise an error that names the line of a key, for a problem that shows only after parsing."""
    document = read_document(Path(task.file)) if task.file else {}
    section = Section(document, shown_path(task.file or task.name))
    for key in keys[:-1]:
        section = section.nested(key, section.data.get(key) or {})
    section.fail(keys[-1], problem)


def parse_task(top: Section, name: str, domain: str, pack: Pack, file: Path | None) -> Task:
    _check_format(top)
    top.check_keys(TASK_KEYS)
    top.require("description", "what the agent should do")
    folder = file.parent if file else pack.root

    def resolve(path: str, base: Path = pack.raw_data) -> str:
        path = path.strip().replace("\\", "/")
        start = folder if path.startswith(("./", "../")) else base
        return os.path.normpath(start / os.path.expanduser(path))

    inputs = tuple(parse_input(*stream, resolve) for stream in _streams(top, "inputs"))
    outputs = tuple(parse_output(*stream, resolve) for stream in _streams(top, "outputs"))
    for shared in {stream.name for stream in inputs} & {stream.name for stream in outputs}:
        top.section("outputs").fail(shared, "is also the name of an input. Rename one of them.")
    reference: str | None
    reference, solver = _reference_and_solver(top, f"{domain}/{name}.py".lstrip("/"), pack, resolve)
    if all(output.written_out for output in outputs):
        reference = None
    uses_model = top.choice("uses_model", MODEL_KINDS)
    threshold = top.number("threshold", allow_zero=True, maximum=1)
    task = Task(
        name=name,
        domain=domain,
        file=str(file) if file else None,
        data_dir=str(pack.raw_data),
        description=(top.text("description") or "").strip(),
        inputs=inputs,
        outputs=outputs,
        reference=reference,
        solver=solver,
        agent=(top.text("agent") or name).removesuffix(".py"),
        metric=top.text("metric") or "aligned",
        threshold=default_threshold(uses_model) if threshold is None else threshold,
        sample=_sample(top),
        run_on=top.number("run_on", allow_zero=True, maximum=1e10) or 0.0,
        tick=top.number("tick"),
        timezone=_timezone(top),
        uses_model=uses_model,
        limits=_limits(top),
        difficulty=top.choice("difficulty", DIFFICULTIES),
        tags=top.text_list("tags"),
    )
    return with_suite_keys(task, top)


def _timezone(top: Section) -> str:
    name = (top.text("timezone") or "UTC").strip()
    try:
        parse_timezone(name)
    except TaskError as error:
        top.fail("timezone", str(error).replace(f"`timezone: {name}`", repr(name)))
    return name


def _reference_and_solver(
    top: Section, default: str, pack: Pack, resolve: Callable[[str, Path], str]
) -> tuple[str, str | None]:
    """Resolve the reference's and the solver's paths. A solver may be a built-in one."""
    reference = resolve(top.path("reference") or default, pack.reference_agents)
    if not (declared := top.path("solver")):
        return reference, None
    solver = resolve(declared, pack.reference_agents)
    builtin = resolve(declared, builtin_pack().reference_agents)
    if not os.path.exists(solver) and os.path.exists(builtin):
        solver = builtin
    # A built-in solver comes with a reference that emits the hidden answers.
    answer_key = builtin.removesuffix(".py") + "_key.py"
    has_reference = "reference" in top or os.path.exists(reference)
    if solver == builtin and not has_reference and os.path.exists(answer_key):
        reference = answer_key
    return reference, solver


def _check_format(top: Section) -> None:
    top.require("nlsense", str(FORMAT))
    version = top.data["nlsense"]
    if type(version) is int and version > FORMAT:
        top.fail("nlsense", f"format {version} is newer than this release. Upgrade pytest-nlsense.")
    if version not in (FORMAT, str(FORMAT)) or version is True:
        top.fail_expected("nlsense", str(FORMAT))


def _streams(top: Section, key: str) -> list[tuple[str, Section]]:
    top.require(key, "{NAME: {...}}")
    streams = top.section(key, "a mapping from each stream's name to its keys")
    if not streams.data:
        top.fail(key, "is empty. Declare at least one stream.")
    return [
        (name, streams.section(name) if name in streams else streams.nested(name, {}))
        for name in streams.data
    ]


def _sample(top: Section) -> Sample | None:
    if "sample" not in top:
        return None
    sample = top.section("sample", "{consecutive: N} or {random: N}")
    sample.check_keys(("consecutive", "random"))
    if ("consecutive" in sample) == ("random" in sample):
        sample.fail(None, "takes either `consecutive: N` or `random: N`.")
    if size := sample.integer("random"):
        return Sample("random", size)
    return Sample("consecutive", sample.integer("consecutive") or 0)


def _limits(top: Section) -> Limits:
    if "limits" not in top:
        return Limits()
    limits = top.section("limits")
    limits.check_keys(LIMIT_KEYS)
    values: dict[str, Any] = {
        key: (limits.number if key == "timeout" else limits.integer)(
            key, allow_zero=key == "model_calls", maximum=MAX_LIMITS[key]
        )
        for key in LIMIT_KEYS
        if key in limits
    }
    return Limits(**values)
