"""Parse and validate an input's `faults`."""

from pytest_nlsense.tasks.section import Section
from pytest_nlsense.tasks.task import Faults

FAULT_KEYS = ("drop", "duplicate", "blank", "delay", "outage")
_MAX_SECONDS = 1e9


def parse_faults(stream: Section) -> Faults | None:
    if "faults" not in stream:
        return None
    section = stream.section("faults", "a mapping, such as {drop: 0.05}")
    section.check_keys(FAULT_KEYS)
    shares = {key: _share(section, key) for key in section.data if key not in ("delay", "outage")}
    up_to = seconds = 0.0
    outages = 0
    if "delay" in section.data:
        delay = _pair(section, "delay", {"share": "0.1", "up_to": "SECONDS"})
        shares["delay"] = _share(delay, "share")
        up_to = delay.number("up_to", maximum=_MAX_SECONDS) or 0.0
    if "outage" in section.data:
        outage = _pair(section, "outage", {"count": "1", "seconds": "SECONDS"})
        outages = outage.integer("count", allow_zero=True) or 0
        seconds = outage.number("seconds", maximum=_MAX_SECONDS) or 0.0
    if not outages and not any(shares.values()):
        return None
    return Faults(**shares, delay_up_to=up_to, outages=outages, outage_seconds=seconds)


def _pair(faults: Section, key: str, examples: dict[str, str]) -> Section:
    form = ", ".join(f"{name}: {example}" for name, example in examples.items())
    section = faults.section(key, f"{{{form}}}")
    section.check_keys(examples)
    for name, example in examples.items():
        section.require(name, example)
    return section


def _share(section: Section, key: str) -> float:
    value = section.data[key]
    try:
        share = float(value) if type(value) in (int, float, str) else -1
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        section.fail_expected(key, "a share from 0 to 1", "Write 0.05 for 5% of the items.")
    return share
