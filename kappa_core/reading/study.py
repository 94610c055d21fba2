"""What reading gives: each variable's ratings, and an account of all that was left out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import pandas as pd

from ..ratings import Data, Ratings
from .messages import counted, listing

MOST_NAMES = 6
SENTENCES = {
    "unrated": "Left out {subjects} that nobody rated{examples}.",
    "missing": "Read {names} as no rating ({cells}).",
    "filtered": "Left out {rows} that the filter on {names} excludes.",
    "skipped": "Left out {rows} on request{examples}.",
    "repeated": "Left out {ratings} of a subject that the same rater had rated in another row.",
    "merged": "Merged spellings: {names} ({ratings}).",
    "recoded": "Recoded {names} ({ratings}).",
    "split": "Split cells that hold several labels. Each of {names} became a yes/no variable.",
    "not_data": "Skipped {rows} of titles, totals or notes{examples}.",
    "columns": "Did not use {columns}{examples}.",
    "sheets": "Did not use {sheets}{examples}.",
    "lone_subjects": "Only one rater rated {subjects}{examples}.",
    "lone_variables": "Only one rater rated {variables}{examples}.",
    "renamed": "Took these names for the same: {names}.",
    "filled": "Took the subject from the row above in {rows}.",
}


def are_row_numbers(subjects: object) -> bool:
    """Subjects that a file does not name go by their row. A name is always text, even “7”."""
    return isinstance(subjects, pd.Index) and subjects.dtype.kind == "i"


@dataclass(frozen=True)
class Note:
    """Something that was left out or changed. `kind` is a key of SENTENCES."""

    kind: str
    count: int
    names: tuple[str, ...] = ()

    @classmethod
    def of_unrated(cls, count: int, names: Iterable[object]) -> Self:
        by_row = are_row_numbers(names)
        return cls("unrated", count, tuple(f"{'Row ' * by_row}{x}" for x in names))

    def __str__(self) -> str:
        nouns = "subject", "cell", "row", "rating", "column", "sheet", "variable"
        amounts = {f"{noun}s": counted(self.count, noun) for noun in nouns}
        examples = f": {listing(self.names, total=self.count)}" if self.names else ""
        return SENTENCES[self.kind].format(names=listing(self.names), examples=examples, **amounts)


class Study(dict[str, Data]):
    """Each variable's ratings, by its name."""

    UNNAMED = "Ratings"  # the name of a lone variable that the file does not name

    def __init__(self, variables: dict[str, Data], layout: str, notes: tuple[Note, ...]) -> None:
        super().__init__(variables)
        self.layout, self.notes = layout, notes

    @property
    def raters(self) -> list[str]:
        """Of all the variables. Counts name none."""
        named = (data.raters for data in self.values() if isinstance(data, Ratings))
        return list(dict.fromkeys(name for names in named for name in names))

    @property
    def size(self) -> str:
        raters = counted(len(self.raters), "rater") if self.raters else "Unnamed raters"
        subjects = counted(next(iter(self.values())).n_subjects, "subject")
        return f"{raters}, {subjects}, {counted(len(self), 'variable')}"
