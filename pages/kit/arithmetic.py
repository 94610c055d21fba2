"""Sums as they are written out, so that whoever checks one on a calculator gets its result."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from .text import Scalar, fixed

SPARE_DECIMALS = 3  # beyond these a sum is harder to read than to trust


def short(value: Scalar) -> str:
    """Without idle zeros, or the noise of floating point."""
    text = np.format_float_positional(float(value) + 0.0, 13, fractional=False, trim="-")
    return text.replace("-", "−")


class Working(NamedTuple):
    figures: list[float]  # rounded
    equals: str  # "=", or "≈" where no short figures lead to the result
    result: str

    @property
    def terms(self) -> list[str]:
        return [short(figure) for figure in self.figures]

    @property
    def short_result(self) -> str:
        """Without idle zeros."""
        return self.result.rstrip("0").removesuffix(".")


def working(
    formula: Callable[..., float], *figures: Scalar, digits: int = 3, least: int = 3
) -> Working:
    """The figures with the fewest decimals that lead to the result, which has `digits` of them."""
    exact = [float(figure) for figure in figures]
    result = round(formula(*exact), digits)
    for decimals in range(least, least + SPARE_DECIMALS + 1):
        rounded = [round(figure, decimals) for figure in exact]
        with suppress(ZeroDivisionError, ValueError):
            if abs(formula(*rounded) - result) <= 0.5 * 10**-digits + 1e-12:
                return Working(rounded, "=", fixed(result, digits))
    return Working(rounded, "≈", fixed(result, digits))


def decimals_to_tell_apart(*figures: float) -> int:
    """Three, or as many as it takes for different figures to look different."""
    kinds = [len({round(figure, decimals) for figure in figures}) for decimals in range(3, 14)]
    return 3 + kinds.index(kinds[-1])
