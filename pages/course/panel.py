"""The examples of the many-rater lessons.

Fleiss's lesson counts each subject's ratings. The next two know which judge gave each rating.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
import streamlit as st

import kappa_core as kc
from pages.charts.rings import CATEGORY_COLOURS
from pages.kit import browser, controls, editor
from pages.kit.settings import Choice, Grid, Names, Number, Rows, Text
from pages.kit.text import counted, listed, plain

from . import datasets
from .shared_settings import WEIGHTING
from .shelf import Shelf, short_list
from .words import Noun, Pair, Words

LETTERS, MOST_RATERS = tuple(ascii_uppercase[:8]), 200
SUBJECTS, CATEGORIES = range(2, 51), range(2, len(LETTERS) + 1)
JUDGED_SUBJECTS, JUDGES, CLASS_JUDGES = range(2, 31), range(2, 9), 4
STRENGTHS = "Accounting", "General business", "Computing"
POTENTIAL = "Excellent", "Above average", "Average"

_COUNT = Number("count", 0, 0, MOST_RATERS)
COUNTS = Grid("counts", datasets.FLEISS_TEN.rows, _COUNT, SUBJECTS, CATEGORIES, example="counts")
COUNT_NAMES = Names("names", LETTERS[:3], example="counts")
COUNT_NOUNS = Words("subjects", (), example="counts")

_RATING: Choice[str | None] = Choice("rating", None, {x: x or "" for x in (*LETTERS, None)})
RATINGS = Grid("ratings", datasets.MANAGERS, _RATING, JUDGED_SUBJECTS, JUDGES, example="judges")
RATING_NAMES = Names("names", STRENGTHS, example="judges")
WEIGHTS = replace(WEIGHTING, example="judges")
RATING_NOUNS = Words("subjects", (), example="judges")
COUNT_SETTINGS = COUNTS, COUNT_NAMES, COUNT_NOUNS
RATING_SETTINGS = RATINGS, RATING_NAMES, WEIGHTS, RATING_NOUNS

UNLIKE_THE_ROOM = {
    COUNTS: "Unlike your room's kappa, this one gives no credit for near misses.",
    RATINGS: f"Your room used Fleiss's kappa and all its raters. Here are {CLASS_JUDGES} at most.",
}

NamedTable = tuple[Rows, tuple[str, ...]]  # its cells, and its categories' names


def _judged(*subjects: str) -> NamedTable:
    return tuple(map(tuple, subjects)), STRENGTHS


COUNT_TABLES: dict[str, NamedTable] = {
    "Fleiss's ten subjects": (COUNTS.default, COUNT_NAMES.default),
    "Fleiss's 30 diagnoses": (datasets.FLEISS_DIAGNOSES.rows, datasets.FLEISS_DIAGNOSES.columns),
    "Unequal numbers of raters": (datasets.FLEISS_UNEQUAL.rows, datasets.FLEISS_UNEQUAL.columns),
}
OPPOSITE_HABITS = _judged("AA", "AA", *["AB"] * 5, "BB", "BB", "CC")
RATING_TABLES = {
    "The four managers": (datasets.MANAGERS, STRENGTHS),
    "Opposite habits (invented)": OPPOSITE_HABITS,
    "One odd judge (invented)": _judged(*["AAAB", "BBBC", "CCCA"] * 3, "AAAA"),
}


def _describe(cells: Rows, names: tuple[str, ...], *_: object) -> str:
    return f"table of {len(cells)} ({short_list(names)})"


COUNT_SHELF = Shelf("own counts", (COUNTS, COUNT_NAMES), COUNT_TABLES, _describe, [COUNT_NOUNS])
RATING_SHELF = Shelf(
    "own ratings", (RATINGS, RATING_NAMES, WEIGHTS), RATING_TABLES, _describe, [RATING_NOUNS]
)


@dataclass(frozen=True, eq=False)
class Counted:
    """How many raters put each subject in each category."""

    cells: np.ndarray
    names: tuple[str, ...]
    nouns: Pair = ()

    @property
    def noun(self) -> Noun:
        return Noun().unless(self.nouns)

    @property
    def own(self) -> bool:
        return (tuple(map(tuple, self.cells.tolist())), self.names) not in COUNT_TABLES.values()

    @property
    def letters(self) -> tuple[str, ...]:
        """For the dots: the names' initials, if those tell them apart."""
        initials = tuple(name[:1].upper() for name in self.names)
        return initials if len(set(initials)) == len(initials) else LETTERS[: len(initials)]

    @property
    def counts(self) -> kc.Counts:
        return kc.Counts.from_rows(self.cells, kc.Scale.declared(LETTERS[: len(self.names)]))

    @property
    def paired(self) -> np.ndarray:
        """The subjects that have a pair of ratings."""
        return self.cells[self.cells.sum(axis=1) > 1]

    @property
    def raters_each(self) -> int | None:
        """None if the subjects' numbers of ratings differ."""
        sizes = set(self.cells.sum(axis=1).tolist()) - {0}
        return sizes.pop() if len(sizes) == 1 else None


@dataclass(frozen=True, eq=False)
class Judged:
    """The judges who have rated anything, and the subjects that all of them rated."""

    cells: Rows  # as typed, gaps and all
    names: tuple[str, ...]
    nouns: Pair = ()

    @property
    def own(self) -> bool:
        return (self.cells, self.names) not in RATING_TABLES.values()

    @property
    def noun(self) -> Noun:
        usual = Noun("applicants", "applicant") if self.names == STRENGTHS else Noun()
        return usual.unless(self.nouns)

    @property
    def judges(self) -> list[int]:
        return [j + 1 for j, column in enumerate(zip(*self.cells)) if any(column)]

    @property
    def subjects(self) -> list[int]:
        judges = self.judges
        return [i + 1 for i, row in enumerate(self.cells) if all(row[j - 1] for j in judges)]

    @property
    def codes(self) -> np.ndarray:
        """[subject, judge]: the category, from 0."""
        judges, subjects = self.judges, self.subjects
        if len(judges) < 2 or len(subjects) < 2:
            raise kc.KappaError(
                f"These kappas need two judges or more, and two {self.noun.plural} that every "
                "judge has rated. Fill in the empty cells of the table."
            )
        rows = (self.cells[i - 1] for i in subjects)
        return np.array([[LETTERS.index(row[j - 1]) for j in judges] for row in rows])

    @property
    def letters(self) -> tuple[str, ...]:
        return LETTERS[: max(len(self.names), self.codes.max() + 1)]

    @property
    def ratings(self) -> kc.Ratings:
        raters = tuple(f"Judge {j}" for j in self.judges)
        return kc.Ratings.from_codes(self.codes, kc.Scale.declared(self.letters), raters)

    def legend(self, weighted: bool = False) -> str:
        """What the letters stand for, and who is left out."""
        names = POTENTIAL if weighted and self.names == STRENGTHS else self.names
        lacking = [i + 1 for i in range(len(self.cells)) if i + 1 not in self.subjects]
        idle = [j + 1 for j in range(len(self.cells[0])) if j + 1 not in self.judges]
        left_out = [
            f"{noun.many if len(numbers) > 1 else noun.one} {listed(numbers)}"
            for noun, numbers in ((self.noun, lacking), (Noun("judges", "judge"), idle))
            if numbers
        ]
        gaps = f" Left out, since they have empty cells: {'; '.join(left_out)}." if left_out else ""
        meanings = (f"{letter} = {plain(name)}" for letter, name in zip(LETTERS, names))
        return f"{', '.join(meanings)}.{gaps}"


MANAGERS = Judged(datasets.MANAGERS, STRENGTHS)
OPPOSITES = Judged(*OPPOSITE_HABITS)


def counted_example() -> Counted:
    names = Names.first(COUNT_NAMES.value, len(COUNTS.value[0]))
    return Counted(np.array(COUNTS.value), names, COUNT_NOUNS.value)


def judged_example() -> Judged:
    return Judged(RATINGS.value, RATING_NAMES.value[: len(LETTERS)], RATING_NOUNS.value)


def choose_counts() -> Counted:
    COUNT_SHELF.menu_with_words()
    _compare_with_room(COUNTS)
    return counted_example()


def choose_ratings() -> Judged:
    RATING_SHELF.menu_with_words()
    _compare_with_room(RATINGS)
    return judged_example()


def _compare_with_room(table: Grid) -> None:
    if browser.stored(f"example/{table.key} of a room") == table.encode(table.value):
        st.caption(UNLIKE_THE_ROOM[table])


def use_weights(weights: str | None) -> None:
    RATING_SHELF.change(WEIGHTS, weights)


def choose_weights() -> str | None:
    return controls.pick("Weights", WEIGHTS, use_weights, label_visibility="collapsed")


def edit_counts() -> None:
    editor.subject_counts(
        "counts-table",
        COUNTS.value,
        counted_example().names,
        COUNT_SHELF.editor(COUNT_SHELF.current),
        label="How many raters chose each? You can edit this.",
        subjects=SUBJECTS,
        categories=CATEGORIES,
        most=MOST_RATERS,
        noun=counted_example().noun.singular,
    )


def edit_ratings() -> None:
    editor.subject_ratings(
        "ratings-table",
        RATINGS.value,
        dict(zip(LETTERS, CATEGORY_COLOURS)),
        RATING_SHELF.editor(RATING_SHELF.current),
        label="Type a letter to change any rating.",
        subjects=JUDGED_SUBJECTS,
        judges=JUDGES,
        noun=judged_example().noun.singular,
    )


def offer(ratings: kc.Ratings) -> str:
    """What `use` would take of these ratings, in plain text. A KappaError says why it cannot."""
    _class_counts(ratings)
    whole = f"Fleiss's lesson takes the ratings of all {counted(ratings.n_raters, 'rater')}."
    try:
        rows = _class_ratings(ratings)
    except kc.KappaError as error:
        return f"{whole} {error}"
    items = f", on the first {len(rows)} items" * (len(rows) < ratings.n_subjects)
    return (
        f"{whole} Many judges and Permutation tests follow each judge, so they take the first "
        f"{len(rows[0])} raters who rated every item{items}."
    )


def use(ratings: kc.Ratings, weights: str | None = None) -> str:
    """Make a class's ratings the example wherever they fit. Returns the same as `offer`."""
    taken = offer(ratings)
    names = tuple(" ".join(str(name).split())[: Text.LONGEST] for name in ratings.categories)
    COUNT_SHELF.choose((_class_counts(ratings), names))
    _mark_as_unlike_the_room(COUNTS, bool(weights))
    with suppress(kc.KappaError):
        RATING_SHELF.choose((_class_ratings(ratings), names, weights))
        _mark_as_unlike_the_room(RATINGS, True)
    return taken


def _mark_as_unlike_the_room(table: Grid, unlike: bool) -> None:
    browser.store(f"example/{table.key} of a room", table.encode(table.value) if unlike else None)


def _class_counts(ratings: kc.Ratings) -> Rows:
    sizes = [
        (ratings.n_subjects, SUBJECTS, "items"),
        (len(ratings.categories), CATEGORIES, "categories"),
        (ratings.n_raters, range(2, MOST_RATERS + 1), "raters"),
    ]
    for size, allowed, what in sizes:
        if size not in allowed:
            raise kc.KappaError(
                f"The lessons take {allowed[0]} to {allowed[-1]} {what}, and these ratings have "
                f"{size:,}."
            )
    kc.fleiss_kappa(ratings)  # explains ratings that have no kappa
    chosen = _row_for_each_item(ratings)[:, :, None] == np.arange(len(ratings.categories))
    return tuple(map(tuple, chosen.sum(axis=1).tolist()))


def _class_ratings(ratings: kc.Ratings) -> Rows:
    rows = _row_for_each_item(ratings)[: JUDGED_SUBJECTS[-1]]
    rows = rows[:, (rows != kc.MISSING).all(axis=0)][:, :CLASS_JUDGES]
    kept = "Many judges and Permutation tests keep their example, since"
    if rows.shape[1] < 2:
        raise kc.KappaError(f"{kept} fewer than two raters rated every item.")
    if rows.min() == rows.max():
        raise kc.KappaError(f"{kept} the first raters gave every item the same rating.")
    return tuple(tuple(LETTERS[code] for code in row) for row in rows)


def _row_for_each_item(ratings: kc.Ratings) -> np.ndarray:
    return ratings.rows.repeat(ratings.frequencies, axis=0)
