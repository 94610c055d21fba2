"""How the reader asks, and how it quotes a file without flooding the page."""

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsInt

from ..errors import KappaError, quote, shorten

Keywords = dict[str, Any]
Answers = dict[str, Keywords]
LAYOUT_NAMES = {
    "wide": "A row per subject, a column per rater",
    "raters_in_rows": "A row per rater, a column per subject",
    "long": "A row per rating: item, rater, label",
    "counts": "Counts: a row per subject, a column per category",
    "table": "A cross-table of two raters",
    "frequencies": "A list of cells with their frequencies",
}


class Ambiguity(KappaError):
    """The file can be read in more than one way. Each answer holds the keywords that settle it."""

    def __init__(self, question: str, answers: Answers) -> None:
        super().__init__(question, answers)
        self.question = question
        self.answers = answers

    def __str__(self) -> str:
        options = [
            f"{answer}: pass " + ", ".join(f"{k}={shorten(repr(v), 200)}" for k, v in given.items())
            for answer, given in self.answers.items()
        ]
        return "\n- ".join([self.question, *options])


class Doubt(NamedTuple):
    """Some rows, names or labels that may not be what they seem.

    Each answer holds what it adds to the plan. The first is suggested, and the last changes least.
    """

    text: str
    answers: Answers
    variable: str | None = None  # whose labels these are
    labels: tuple[str, ...] = ()


def listing(labels: Sequence[object], most: int = 6, total: int = 0) -> str:
    """
    >>> listing("abcd", most=2)
    '“a”, “b” and 2 more'
    """
    parts = [quote(label) for label in labels[:most]]
    if rest := max(len(labels), total) - len(parts):
        parts.append(f"{rest:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(count: SupportsInt, noun: str) -> str:
    return f"{int(count):,} {noun}{'' if count == 1 else 's'}"
