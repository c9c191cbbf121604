"""The unit that a cell such as `42.0 W` or `$5` carries beside its number."""

import re

_NUMBER = r"[-+\u2212]?[.,]?\d(?:[\d.,'\s]*\d)?(?:[eE][-+]?\d+)?"
_UNIT = r"[^\d\s.,:/()+\u2212-]"
_LONGEST_CELL = 80
# Inference trusts only these: `Room 1`, `2nd` and `5 Jan` are no quantities.
_AFTER = (
    r"[mµμkMG]?(?:Wh?|VAh?|V|Ah?|Hz|Pa|J|B|Ω|bar|var)|[mµμkc]?m[²³23]?|[mµμk]?g|[mµμ]?s|m?[lL]"
    r"|°\s?[CF]?|[℃℉%‰$€£¥₹]|hPa|psi|mmHg|dB[Am]?|[br]pm|pp[mb]|lx|lux|k?cal|min|h|mph|mi|ft|lbs?"
    r"|steps|EUR|USD|GBP|CHF"
)
_BEFORE = r"[$€£¥₹]|EUR|USD|GBP|CHF"


def unit_of(text: str) -> str | None:
    """What stands after or before the number, if the text has that shape."""
    text = text.strip()
    if len(text) > _LONGEST_CELL:
        return None
    found = re.fullmatch(rf"{_NUMBER}\s*({_UNIT}\S{{0,11}})", text) or re.fullmatch(
        rf"[-+\u2212]?({_UNIT}{{1,3}})\s*{_NUMBER}", text
    )
    return found[1] if found else None


def known_unit_of(text: str) -> str | None:
    if (unit := unit_of(text)) is None:
        return None
    known = rf"(?:{_AFTER})(?:/(?:{_AFTER}|dL))?" if text.endswith(unit) else _BEFORE
    return unit if re.fullmatch(known, unit) else None


def without_unit(text: str, unit: str | None) -> str:
    """`text` less one `unit` at its end, or at its start or after its sign."""
    if unit is None:
        return text
    text = text.strip()
    if text.endswith(unit):
        return text.removesuffix(unit).rstrip()
    sign = text[:1] if text.startswith(("-", "+", "\u2212")) else ""
    if text.startswith(sign + unit):
        return sign + text.removeprefix(sign + unit).lstrip()
    return text
