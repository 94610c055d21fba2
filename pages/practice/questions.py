"""The three kinds of question, and how an answer is marked.

Every answer is a number: what was typed, or the place of the option that was picked.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from pages.kit.text import fixed

DECIMALS = 4  # an answer is kept to this many
LARGEST = 100_000
NOISE = 1e-9  # in floating point, which must never decide a mark
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)"


def read_number(typed: str) -> float | None:
    """0.45, 0,45, 45% and 9/20 are all the same answer. None if it is not a number."""
    text = re.sub("[−–]", "-", typed).replace(",", ".")
    found = re.fullmatch(rf"\s*({_NUMBER})\s*(?:(%)|/\s*({_NUMBER}))?\s*", text)
    if not found or not (divisor := 100 if found[2] else float(found[3] or 1)):
        return None
    value = round(float(found[1]) / divisor, DECIMALS)
    return value if abs(value) < LARGEST else None


def written(value: float) -> str:
    """A figure in a worked solution, without idle zeros."""
    return fixed(value, DECIMALS).replace(",", "").rstrip("0").removesuffix(".")


class Mark(NamedTuple):
    right: bool
    comment: str  # for the student
    slip: str = ""  # the mistake's name, where we can tell it


class Slip(NamedTuple):
    """A usual mistake, and the answer that it leads to."""

    name: str
    comment: str
    value: float


@dataclass(frozen=True, eq=False)
class Calculation:
    """Right means correctly rounded, from exact figures or from correctly rounded ones.

    `formula` gets the answer from `parts`: earlier questions, and figures met on the way.
    Each of `other_ways` has other figures that a student may round, and the formula for those.
    """

    ask: str
    hint: str
    working: str
    answer: float
    slips: Sequence[Slip] = ()
    parts: Sequence["Calculation | float"] = ()
    formula: Callable[..., float] | None = None
    decimals: int = 2  # the fewest that an answer needs
    other_ways: Sequence[tuple[Sequence[float], Callable[..., float]]] = ()

    @property
    def solution(self) -> str:
        return f"{self.working} = {written(self.answer)}"

    @cached_property
    def usual_results(self) -> set[float]:
        """Where `formula` can lead, before its last rounding.

        They decide which numbers are drawn, so any change here would break every hand-in code.
        """
        return {self.answer} | _results(self.parts, self.formula, lambda p: p.usual_results)

    @cached_property
    def results(self) -> set[float]:
        """Where any correct working can lead."""
        ways = [(self.parts, self.formula), *self.other_ways]
        return {self.answer}.union(*(_results(*way, lambda p: p.results) for way in ways))

    @cached_property
    def accepted(self) -> set[float]:
        return self.roundings(self.results)

    def roundings(self, results: set[float]) -> set[float]:
        """A half may go either way, and decimals beyond those needed may be cut off."""
        values = set()
        for result in results:
            values |= {
                round(result + nudge, self.decimals) for nudge in (100 * NOISE, -100 * NOISE)
            }
            for decimals in range(self.decimals + 1, DECIMALS + 1):
                scaled = round(result * 10**decimals, 3)
                values |= {cut(scaled) / 10**decimals for cut in (math.floor, math.ceil)}
        return values

    @property
    def unit(self) -> float:
        return 10**-self.decimals

    @property
    def fair(self) -> bool:
        """Whether every slip can be told from the right answer, and from the other slips."""
        gap = min(2 * self.unit, 0.5) + 100 * NOISE
        values = [slip.value for slip in self.slips]
        return all(
            abs(value - other) > gap
            for i, value in enumerate(values)
            for other in (*self.usual_results, *values[:i])
        )

    def mark(self, value: float, earlier: "GivenAnswers") -> Mark:
        if value in self.accepted:
            if abs(value - self.answer) <= self.unit / 2 + NOISE:
                return Mark(True, "Right.")
            return Mark(True, "Right. Rounding along the way moved your answer a little.")
        for slip in (*self.slips, *self._general_slips(earlier)):
            if abs(value - slip.value) <= min(self.unit, 0.25) + NOISE:
                return Mark(False, slip.comment, slip.name)
        if value > 1 and round(value / 100, DECIMALS) in self.accepted:
            comment = "That is the percentage. Divide it by 100, or type % after it."
            return Mark(False, comment, "Gave a percentage for a share")
        return Mark(False, f"That is too {'high' if value > self.answer else 'low'}.")

    def _general_slips(self, earlier: "GivenAnswers") -> list[Slip]:
        close = "You are very close. Check your rounding, and keep more decimals as you work."
        slips = [Slip("Rounded wrongly", close, self.answer)]
        own = [earlier.get(p, p.answer) if isinstance(p, Calculation) else p for p in self.parts]
        wrong = [
            isinstance(part, Calculation) and part in earlier and value not in part.accepted
            for part, value in zip(self.parts, own)
        ]
        if self.formula and any(wrong):
            carried = (
                "Your method is right, but it starts from a wrong answer above. Mend that first."
            )
            with suppress(ZeroDivisionError):
                slips.insert(0, Slip("Carried an earlier mistake on", carried, self.formula(*own)))
        return slips


def _results(
    parts: Sequence[Calculation | float],
    formula: Callable[..., float] | None,
    results_of: Callable[[Calculation], set[float]],
) -> set[float]:
    """From any right answers to the earlier questions, and other figures all rounded alike."""
    if not formula:
        return set()
    right = {
        p: p.roundings(results_of(p)) | {p.answer} for p in parts if isinstance(p, Calculation)
    }
    results = set()
    for decimals, nudge in product((2, 3, DECIMALS, 12), (NOISE, -NOISE)):
        choices = [
            right[part] if isinstance(part, Calculation) else {round(part + nudge, decimals)}
            for part in parts
        ]
        results |= {round(formula(*chosen), 12) for chosen in product(*choices)}
    return results


@dataclass(frozen=True, eq=False)
class Guess:
    """A figure to judge by eye."""

    ask: str
    hint: str
    solution: str
    answer: float
    slip: Slip
    LEEWAY = 0.12

    @property
    def fair(self) -> bool:
        return abs(self.slip.value - self.answer) > 2 * self.LEEWAY + 100 * NOISE

    def mark(self, value: float, earlier: "GivenAnswers") -> Mark:
        if abs(value - self.answer) <= self.LEEWAY + NOISE:
            return Mark(True, "Good guess.")
        if abs(value - self.slip.value) <= self.LEEWAY + NOISE:
            return Mark(False, self.slip.comment, self.slip.name)
        return Mark(False, f"That is too {'high' if value > self.answer else 'low'}.")


class Option(NamedTuple):
    id: str
    text: str
    comment: str  # why it is right, or why it is not


@dataclass(frozen=True, eq=False)
class Selection:
    ask: str
    options: Sequence[Option]
    answer: int
    fair = True

    @property
    def solution(self) -> str:
        right = self.options[self.answer]
        return f"{right.text.removesuffix('.')}. {right.comment}"

    def mark(self, value: float, earlier: "GivenAnswers") -> Mark:
        if value == self.answer:
            return Mark(True, "Right.")
        chosen = self.options[int(value)]
        return Mark(False, chosen.comment, f"Chose “{chosen.text.removesuffix('.')}”")


Question = Calculation | Guess | Selection
GivenAnswers = Mapping[Question, float]


def possible(question: Question, value: object) -> bool:
    """Whether the page could have taken this as an answer."""
    if isinstance(question, Selection):
        return value in range(len(question.options))
    return (
        isinstance(value, int | float) and abs(value) < LARGEST and round(value, DECIMALS) == value
    )
