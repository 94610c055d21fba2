"""The two-rater example that runs through Chance, Weights, Standard errors and Correlation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import streamlit as st

import kappa_core as kc
from pages.charts.tables import MOST_DOTS, CrossTable
from pages.kit import controls, editor
from pages.kit.session import remembered
from pages.kit.settings import Grid, Names, Number, Rows, Setting
from pages.kit.text import plain

from . import datasets
from .shared_settings import PATTERNS
from .shelf import ExampleValues, Shelf, short_list
from .words import Noun, Pair, Words

COUNT, COST = Number("count", 0, 0, 10**12), Number("cost", 0.0, 0.0, 1e30, 0)
SIZES = range(2, 8)
COHENS = {"cohen": datasets.COHEN_WEIGHTS, "swap": datasets.SWAPPED_WEIGHTS}
UNCHOSEN = ""  # Cohen's costs for Cohen's table, and no weights for any other


class Costs(Setting[str | Rows]):
    """A preset's name, or a matrix."""

    matrix = Grid("weights", (), COST, SIZES)

    def decode(self, text: str) -> str | Rows:
        return text if text in (UNCHOSEN, *PATTERNS, *COHENS) else self.matrix.decode(text)

    def encode(self, value: str | Rows) -> str:
        return value if isinstance(value, str) else self.matrix.encode(value)


TABLE = Grid("table", datasets.COHEN, COUNT, SIZES, example="pair")
NAMES = Names("names", datasets.DIAGNOSES, example="pair")
WEIGHTS = Costs("weights", UNCHOSEN, example="pair")
WORDS = Words("subjects", (), example="pair"), Words("rater_names", (), example="pair")
SETTINGS = TABLE, NAMES, WEIGHTS, *WORDS


class Story(NamedTuple):
    noun: Noun = Noun()
    raters: tuple[str, str] = "Rater 1", "Rater 2"  # in the rows, and in the columns


STORIES = {
    datasets.DIAGNOSES: Story(Noun("patients", "patient"), ("Judge B", "Judge A")),
    datasets.MAMMOGRAM_GRADES: Story(
        Noun("mammograms", "mammogram"), ("Radiologist A", "Radiologist B")
    ),
}


@dataclass(frozen=True)
class Example:
    table: Rows
    names: tuple[str, ...]
    weights: str | Rows = "none"
    # Left out of comparisons, so that results are cached whatever things are called.
    nouns: Pair = field(default=(), compare=False)
    rater_names: Pair = field(default=(), compare=False)

    @property
    def counts(self) -> np.ndarray:
        return np.array(self.table)

    @property
    def n(self) -> int:
        return sum(map(sum, self.table))

    @property
    def raters(self) -> tuple[str, str]:
        """As plain text."""
        first, second, *_ = *self.rater_names, "", ""
        usual = STORIES.get(self.names, Story()).raters
        return first or usual[0], second or usual[1]

    @property
    def first(self) -> str:
        return plain(self.raters[0])

    @property
    def second(self) -> str:
        return plain(self.raters[1])

    @property
    def both(self) -> str:
        """To begin a sentence with."""
        return f"{self.first} and {self.second}" if self.rater_names else "The raters"

    @property
    def noun(self) -> Noun:
        return STORIES.get(self.names, Story()).noun.unless(self.nouns)

    @property
    def ratings(self) -> kc.Ratings:
        """Scored 1, 2, 3, ... in the table's order, whatever the categories are called."""
        return kc.Ratings.from_table(self.table)

    @property
    def v(self) -> np.ndarray:
        """The costs. A matrix for another number of categories gives way to no weights."""
        k = len(self.table)
        chosen = COHENS.get(self.weights, ()) if isinstance(self.weights, str) else self.weights
        if len(chosen) == k:
            return np.array(chosen, dtype=float)
        pattern = self.weights if self.weights in ("linear", "quadratic") else None
        return kc.weights_for(
            kc.Scale.declared(range(k)), str(pattern) if pattern else None
        ).disagreement

    def which_of(self, presets: Iterable[str]) -> str | None:
        """The first of these weights that gives the same costs."""
        return next((x for x in presets if (replace(self, weights=x).v == self.v).all()), None)

    @property
    def equal_costs(self) -> np.ndarray:
        return 1 - np.eye(len(self.table))

    @property
    def weighting(self) -> str:
        """The weights' name, or nothing if every mix-up costs 1."""
        if (self.v == self.equal_costs).all():
            return ""
        if not isinstance(self.weights, str):
            return "your own costs"
        named = {"cohen": "Cohen's costs", "swap": "Cohen's costs, swapped"}
        return named.get(self.weights, f"{self.weights} weights")

    def kappa(self, *, weighted: bool = False) -> kc.Result:
        return _kappa(self if weighted else replace(self, weights="none"), weighted)

    def picture(self, *, totals: bool = False) -> CrossTable:
        return CrossTable(self.names, self.raters, totals)

    @property
    def dot_note(self) -> str:
        if self.n <= MOST_DOTS:
            return f"Each dot is one {self.noun.one}."
        return f"The {MOST_DOTS} dots share out the {self.noun.counted(self.n)} between them."


@lru_cache(maxsize=256)  # a step and its prediction ask for the same few, as does a whole class
def _kappa(example: Example, weighted: bool) -> kc.Result:
    weights = kc.Weights.from_disagreement(example.v) if weighted else None
    kc.Cells.of(ratings := example.ratings)  # explains an empty table
    return kc.cohen_kappa(ratings, weights)


COHEN = Example(datasets.COHEN, datasets.DIAGNOSES, "cohen")
BOYD = Example(datasets.BOYD, datasets.MAMMOGRAM_GRADES, "linear")
ALMOST_ALL_HEALTHY, EQUAL_TOTALS = "Almost all healthy (invented)", "Equal totals (invented)"
ALL_HEALTHY = "All healthy (invented)"
_PRESETS = {
    "Cohen's patients": (COHEN.table, COHEN.names, UNCHOSEN),
    "Boyd's mammograms": (BOYD.table, BOYD.names, BOYD.weights),
    "Pure chance (invented)": (((60, 30, 10), (36, 18, 6), (24, 12, 4)), COHEN.names, UNCHOSEN),
    ALMOST_ALL_HEALTHY: (((90, 5), (5, 0)), ("Healthy", "Sick"), UNCHOSEN),
    ALL_HEALTHY: (((100, 0), (0, 0)), ("Healthy", "Sick"), UNCHOSEN),
    "Never agree (invented)": (((0, 90), (10, 0)), ("Yes", "No"), UNCHOSEN),
    EQUAL_TOTALS: (datasets.EQUAL_MARGINS, ("Low", "Middle", "High"), "quadratic"),
    "Always one higher (invented)": (
        ((0, 0, 0, 0), (30, 0, 0, 0), (0, 40, 0, 0), (0, 0, 30, 0)),
        tuple("1234"),
        "quadratic",
    ),
}


def _example(table: Rows, names: tuple[str, ...], weights: str | Rows, *words: Pair) -> Example:
    unasked = "cohen" if table == COHEN.table else "none"
    return Example(table, Names.first(names, len(table)), weights or unasked, *words)


def describe(table: Rows, names: tuple[str, ...], weights: str | Rows = UNCHOSEN) -> str:
    own = _example(table, names, weights)
    costs = "" if isinstance(weights, str) else ", own costs"
    return f"table of {own.n:,} ({short_list(own.names)}){costs}"


SHELF = Shelf(
    "own table", (TABLE, NAMES, WEIGHTS), _PRESETS, describe, WORDS, only_to_try=[ALL_HEALTHY]
)


def current() -> Example:
    return _example(*SHELF.current)


def introduction(now: Example) -> str:
    reworded = now.nouns or now.rater_names
    if now.table == COHEN.table and not reworded:
        return (
            f"In [Table 1] of Jacob Cohen's paper of 1968, two judges each give the same {now.n} "
            "patients one of three diagnoses. “Judge” is another word for [rater]. Categories "
            "like these, which have no order, are called **[nominal]**."
        )
    if now.table == BOYD.table and not reworded:
        return (
            f"In a study by Boyd and others (1982), two radiologists each gave the same {now.n} "
            "breast X-rays one of four grades."
        )
    return f"{now.both} each put the same {now.noun.counted(now.n)} into one of the categories."


def use(table: Rows, names: tuple[str, ...]) -> None:
    """Make this the lessons' example."""
    if len(table) not in SIZES:
        raise kc.KappaError(
            f"The lessons take tables of {SIZES[0]} to {SIZES[-1]} categories, and this one has "
            f"{len(table)}."
        )
    SHELF.choose((table, names, UNCHOSEN))


def choose(*to_try: str) -> Example:
    """A menu of the examples. Returns the one on show."""
    SHELF.menu(*to_try)
    return _example(*SHELF.shown(*to_try))


def choose_and_edit(*to_try: str, costs_on_show: bool = False) -> Example:
    """The menu and the words, over the table."""
    SHELF.menu_with_words(*to_try)
    edit_table(*to_try, costs_on_show=costs_on_show)
    return _example(*SHELF.shown(*to_try))


def use_weights(weights: str) -> None:
    SHELF.change(WEIGHTS, weights)


def use_costs(costs: Rows) -> None:
    SHELF.editor(SHELF.current)(TABLE.value, NAMES.value, costs)


def choose_weights() -> None:
    now = current()
    names = {"cohen": "Cohen's", "swap": "Swapped"} if len(now.names) == len(COHEN.names) else {}
    labels = names | PATTERNS
    presets = {label: name for name, label in labels.items()}
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", width="content"):
        st.markdown("Costs:", width="content")
        chosen = labels.get(now.which_of(labels) or "", "")
        controls.presets("costs", [*presets], chosen, lambda label: use_weights(presets[label]))


def edit_table(*to_try: str, costs_on_show: bool = False) -> None:
    shown = SHELF.shown(*to_try)
    now = _example(*shown)
    store = SHELF.editor(shown, _keep_costs if costs_on_show else _carry_costs)
    label = f"Each cell counts {now.noun.plural}. You can change any count or name."
    editor.cross_table("example-table", now.table, now.names, store, raters=now.raters, label=label)


def _keep_costs(before: ExampleValues, after: ExampleValues) -> ExampleValues:
    """Cohen's costs leave with his table, but not from under the eyes of whoever edits it."""
    table, names, weights, *called = _carry_costs(before, after)
    his = _example(*before).weights == "cohen" and len(table) == len(COHEN.table)
    return table, names, "cohen" if his else weights, *called


def _carry_costs(before: ExampleValues, after: ExampleValues) -> ExampleValues:
    """Typed costs stay with their categories, even one that Undo brings back. A new one costs 1."""
    old, (table, names, weights, *called) = _example(*before), after
    if isinstance(weights, str) or len(names) == len(old.names):
        return after
    known = remembered("costs by name", dict[tuple[str, str], float])
    known.update(zip(product(old.names, old.names), old.v.ravel().tolist()))
    costs = tuple(tuple(known.get((a, b), float(a != b)) for b in names) for a in names)
    return table, names, costs, *called


def edit_weights(now: Example, store: Callable[[Rows], None] = use_costs) -> None:
    label = "Each cell holds the cost of that mix-up. You can change any of them."
    rows = tuple(map(tuple, now.v.tolist()))
    editor.weight_matrix("example-costs", rows, now.names, store, raters=now.raters, label=label)
