"""What a person types into a cell, read as a count, an amount or a rating, or refused in words."""

from collections.abc import Sequence
from decimal import Decimal

from kappa_core import KappaError
from kappa_core.reading import quote, typed_count, typed_number

LARGEST, SMALLEST = 1_000_000, 0.0001
LONGEST_NAME = 40


def count(text: str, most: int = LARGEST) -> int:
    """Unlike a file, a cell shows at once what was made of it. So 1,200 may be taken as 1200."""
    return int(_at_most(text, typed_count(text, doubtful_marks="."), most))


def amount(text: str, most: float = LARGEST) -> float:
    """A number of 0 or more, with a decimal point or a decimal comma."""
    value = float(_at_most(text, typed_number(text, doubtful_marks=","), most))
    if 0 < value < SMALLEST:
        raise KappaError(f"{quote(text)} is too small. Use 0, or at least {SMALLEST}.")
    return value


def weight(text: str) -> float:
    if "%" in text:
        raise KappaError(f"{quote(text)} is a percentage. Type a weight as a plain number.")
    return amount(text)


def rating(text: str, categories: Sequence[str]) -> str | None:
    """A category's name, or enough of its start to tell which. An empty cell is no rating."""
    if not text or text in categories:
        return text or None
    typed = text.casefold()
    whole = [category for category in categories if category.casefold() == typed]
    matches = whole or [name for name in categories if name.casefold().startswith(typed)]
    if len(matches) != 1:
        raise KappaError(
            f"{quote(text)} does not name one category. Type one of these: {', '.join(categories)}."
        )
    return matches[0]


def name(text: str, others: Sequence[str]) -> str:
    if not text:
        raise KappaError("A category needs a name.")
    if len(text) > LONGEST_NAME:
        raise KappaError(f"{quote(text)} is too long. A name can have {LONGEST_NAME} characters.")
    if text.casefold() in (other.casefold() for other in others):
        raise KappaError(f"There is already a category called {quote(text)}.")
    return text


def written(value: object) -> str:
    """What a cell shows. Typing it again gives the same value."""
    if isinstance(value, float):
        return f"{value:.13g}"
    return "" if value is None else str(value)


def _at_most(text: str, value: Decimal | int, most: float) -> Decimal | int:
    if value > most:
        raise KappaError(
            f"{quote(text)} is too large. A cell of this table holds at most {most:,}."
        )
    return value
