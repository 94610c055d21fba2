"""Numbers as people type them, in a file, a DataFrame or an editable table."""

import re
from decimal import Decimal

from .errors import KappaError, quote

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.IGNORECASE)
_SHARE = re.compile(r" ?\([\d.,]+ ?%?\)$")
_NONE = "", "-", "–", "—", "."


def is_number(text: str) -> bool:
    return bool(_THOUSANDS.fullmatch(text) or _NUMBER.fullmatch(_respelt(text)))


def typed_count(text: str, doubtful_marks: str = ".,") -> int:
    """A whole number, 0 or more. An empty cell or a dash is 0.

    >>> typed_count("12 (26%)"), typed_count("1 200"), typed_count("5.0"), typed_count("–")
    (12, 1200, 5, 0)
    """
    text = _SHARE.sub("", text.strip())
    value = typed_number("" if text in _NONE else text, doubtful_marks)
    if value != value.to_integral_value():
        raise KappaError(
            f"{quote(text)} is not a whole number. This table holds counts, not shares or "
            "percentages."
        )
    if "%" in text:
        raise KappaError(f"{quote(text)} is a percentage. This table holds counts.")
    return int(value)


def typed_number(text: str, doubtful_marks: str) -> Decimal:
    """0 or more. A doubtful mark before three digits reads two ways, so it is refused."""
    if not is_number(text or "0"):
        raise KappaError(f"{quote(text)} is not a number.")
    grouped = _THOUSANDS.fullmatch(text)
    mark = grouped[1] if grouped else ""
    if mark and text.count(mark) == 1 and mark in doubtful_marks:
        raise KappaError(
            f"{quote(text)} could mean {float(_respelt(text)):g} or {text.replace(mark, '')}. "
            "Type the one that you mean."
        )
    if mark and not (mark == "." and text.count(mark) == 1):
        return Decimal(text.replace(mark, ""))
    value = Decimal(_respelt(text or "0"))
    if value < 0:
        raise KappaError(f"{quote(text)} is below zero. Type 0 or more.")
    return abs(value)  # of −0


def count_or_nan(text: str) -> float:
    """For a look at cells that may not be counts at all."""
    try:
        return float(typed_count(text))
    except (KappaError, OverflowError):
        return float("nan")


def _respelt(text: str) -> str:
    return text.replace(",", ".").replace("−", "-").removesuffix("%").strip()
