"""Parse the value of a `timezone` key, of a task or of a field."""

import re
from datetime import UTC, timedelta, timezone, tzinfo

from pytest_nlsense.errors import TaskError, nearest


def parse_timezone(name: str) -> tzinfo:
    """Parse a `timezone` key: an IANA name, `UTC`, or an offset such as `+01:00`."""
    if name.upper() in ("UTC", "Z"):
        return UTC
    import zoneinfo

    try:
        if offset := re.fullmatch(r"(?:UTC|GMT)?([-+]\d\d?(?::?[0-5]\d)?)", name):
            return fixed_offset(offset[1])
        return zoneinfo.ZoneInfo(name)
    except (ValueError, OSError, zoneinfo.ZoneInfoNotFoundError):
        names = sorted(zoneinfo.available_timezones())
        cities = [each for each in names if each.lower().endswith(f"/{name.lower()}")]
        close = cities[0] if cities else nearest(name, names)
        hint = (
            f"Did you mean {close!r}?" if close else "Use a name such as Europe/Berlin, or +01:00."
        )
        raise TaskError(f"`timezone: {name}` is not a time zone. {hint}") from None


def fixed_offset(text: str) -> timezone:
    """Parse a UTC offset such as `+01:00`, `-0530` or `+2`."""
    digits = text[1:].replace(":", "")
    hours, minutes = (digits, "0") if len(digits) <= 2 else (digits[:-2], digits[-2:])
    offset = timedelta(hours=int(hours), minutes=int(minutes))
    return timezone(-offset if text[0] == "-" else offset)


def tz_variable(name: str) -> str:
    """Return the value of the TZ environment variable that selects a time zone."""
    zone = parse_timezone(name)
    if zone is UTC:
        return "UTC"
    if not isinstance(zone, timezone):
        return name
    minutes = int(zone.utcoffset(None).total_seconds()) // 60
    hours, rest = divmod(abs(minutes), 60)
    # POSIX counts westwards, so the offset's sign is the opposite of the one in its name.
    shown, posix = ("+", "-") if minutes >= 0 else ("-", "+")
    return f"<{shown}{hours:02}{rest:02}>{posix}{hours}:{rest:02}"
