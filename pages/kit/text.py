"""Numbers as the app writes them, and users' text made safe for Markdown."""

import re
from collections.abc import Iterable

import numpy as np

Scalar = float | np.ndarray  # the core's stacked formulas give arrays of no dimension


def fixed(value: Scalar, digits: int = 3) -> str:
    return f"{float(value):z,.{digits}f}".replace("-", "−")


def small(value: Scalar, digits: int = 4) -> str:
    """Like `fixed`, but a figure that is not 0 never looks like 0."""
    tiny = 0 < abs(float(value)) < 10 ** (1 - digits)
    return f"{float(value):.2g}" if tiny else fixed(value, digits)


def typeset(value: float) -> str:
    """For a formula: a whole number, or a power of ten if it is very large or below 1."""
    if value == 0 or 1 <= value < 10**9:
        return f"{value:,.0f}".replace(",", "{,}")
    digits, power = f"{value:.2e}".split("e")
    return rf"{digits} \times 10^{{{int(power)}}}"


def percent(share: Scalar, digits: int = 0) -> str:
    """Never 0% or 100% unless it is so, and a half is not rounded away."""
    value = 100 * float(share)
    digits += abs(value * 10**digits % 1 - 0.5) < 1e-6
    while digits < 10 and 1e-12 < value < 100 - 1e-12 and round(value, digits) in (0, 100):
        digits += 1
    return fixed(value, digits) + "%"


def span(low: float, high: float, digits: int = 3) -> str:
    """An interval, with enough digits to tell its ends apart."""
    while high - low > 1e-12 and fixed(low, digits) == fixed(high, digits):
        digits += 1
    return f"{fixed(low, digits)} to {fixed(high, digits)}"


def p_value(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else "= " + fixed(p, 4)


def counted(n: float, noun: str, plural: str = "") -> str:
    return f"{n:,.0f} {noun if n == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 12) -> str:
    names = [str(item) for item in items]
    rest = f", and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def joined(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def plain(text: object) -> str:
    """Text that Markdown shows as it is: no emphasis, formula, image, icon, list or link."""
    escaped = re.sub(
        r"[\\`*_\[\]<>$~|#&]|^[-+]|(?<=\d)[.)](?= |$)", r"\\\g<0>", " ".join(str(text).split())
    )
    # Links, icons and arrows are found after escapes are undone; only a word joiner parts them.
    return re.sub(r"(?i):(?=\S)|@|www(?=\.)|-(?=-|\\>)|[<>~](?=[-=])", "\\g<0>\u2060", escaped)
