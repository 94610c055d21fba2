"""Labels that may stand for no rating, for another label, or for several."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import chain, compress
from statistics import median_low

import numpy as np

from ...errors import KappaError, quote
from ...scale import MAX_CATEGORIES, Scale, identity, meant_apart, tidy
from ..labels import Relabelling, parts_of, split_uses
from ..listing import Listing
from ..messages import Answers, Doubt, counted, listing
from ..plan import Plan
from ..sheets import MARKER
from .slips import likely_slips

MISSING_CODES = {-1, -7, -8, -9, -77, -88, -98, -99, -999, -9999, 9, 77, 88, 97, 98, 99}
MISSING_CODES |= {777, 888, 998, 999, 9999}
# Words for no rating, and a spreadsheet's errors in any language.
_NO_RATING = re.compile(
    r"(?i:\?+|missing|blank|not rated|unrated|skip(ped)?|inf|err:\d+)|#[^a-z\s]+"
)
_MAY_BE_CATEGORY = re.compile(r"n[./]?a\.?|null")
_SAMPLE = 20_000  # subjects that show how spellings are used


class LabelCheck:
    """One variable's labels."""

    def __init__(self, name: str, study: Listing, plan: Plan) -> None:
        self.name, self.raters, self.typed = name, study.raters, study.variables[name]
        self.place = f"In {quote(name)}: " * (len(study.variables) > 1)
        self.relabel, self.separator = Relabelling(plan, name), plan.part("split", name)
        self.uses, labels = self.typed.uses, self.typed.labels
        minus = {"-", "--", "–"} if {"+", "++"} & {*labels} else set()
        self.markers = [  # of no rating
            label
            for label in labels
            if re.fullmatch(MARKER, label.casefold())
            and not (label in minus or self.relabel.is_settled(label))
        ]
        uses = {
            label: n
            for label, n in self.uses.items()
            if label not in self.markers and self.relabel(label)
        }
        self.parts = split_uses(uses, self.separator) if self.separator else uses
        self.groups = self.relabel.groups(self.parts)
        self.totals = {next(iter(group)): sum(group.values()) for group in self.groups.values()}
        self.numbers = self.typed.numbers(self.totals)

    @cached_property
    def is_ordered(self) -> bool:
        return Scale.observed(self.totals).ordered

    def doubts(self) -> list[Doubt]:
        """At most one for each label."""
        if whole := next(
            chain(self._lists(), self._outside(), self._measurements(), self._marks()), None
        ):
            return [whole]
        if self.relabel.declared or not 0 < len(self.totals) <= MAX_CATEGORIES:
            return []
        found, marked = [], set[str]()
        for doubt in [*self._other_labels()] or chain(
            self._strays(), self._spellings(), self._slips()
        ):
            if not (marked & {*doubt.labels}):
                found.append(doubt)
                marked |= {*doubt.labels}
        return found

    def _doubt(self, text: str, labels: Collection[str], answers: Answers) -> Doubt:
        """What the answers say holds for this variable alone."""
        own = {
            answer: {keyword: {self.name: value} for keyword, value in keywords.items()}
            for answer, keywords in answers.items()
        }
        return Doubt(self.place + text, own, self.name, tuple(labels))

    def _no_rating(self, labels: list[str], why: str) -> Doubt:
        answers = {
            f"Read {listing(labels)} as no rating": {"missing": labels},
            f"Keep {listing(labels)}": {"keep": labels},
        }
        return self._doubt(f"{listing(labels)} may stand for no rating{why}.", labels, answers)

    def _is_agreed(self, labels: Collection[str]) -> bool:
        """Whether two raters gave one subject any of these labels."""
        typed = self.typed
        said = np.array([label in labels for label in typed.labels])[typed.label]
        said &= True if typed.weights is None else typed.weights > 0
        return bool(np.bincount(typed.subject[said]).max(initial=0) > 1)

    def _lists(self) -> Iterator[Doubt]:
        """`fur;tail` is a list if its parts also occur in other cells. `1,5` is one and a half."""
        if self.separator is not None or self.typed.weights is not None:
            return
        cells = [
            x for x in [*self.parts][:1000] if len(x) < 300 and not re.fullmatch(r"\d+,[05]", x)
        ]
        for separator in filter("".join(cells).__contains__, ";|,+/"):
            parts = {cell: parts_of(cell, separator) for cell in cells}
            uses = Counter(part for own in parts.values() for part in set(own))
            if lists := [
                x
                for x, own in parts.items()
                if len(own) > 1 and min(map(uses.__getitem__, own)) > 1
            ]:
                answers = {
                    "Give each label a yes/no result of its own": {"split": separator},
                    "Keep each cell as one category": {"split": ""},
                }
                yield self._doubt(
                    f"Cells such as {quote(lists[0])} may hold several labels.", lists, answers
                )

    def _outside(self) -> Iterator[Doubt]:
        if self.relabel.declared:
            scale = Scale.declared(self.relabel.declared)
            if outside := [x for x in self.parts if scale.code_of(self.relabel(x)) is None]:
                counted_as = [*dict.fromkeys(map(self.relabel, outside))]
                answers = {
                    f"Read {listing(outside)} as no rating": {"missing": outside},
                    f"Put {listing(counted_as)} last": {"categories": counted_as},
                }
                yield self._doubt(f"The categories lack {listing(outside)}.", outside, answers)

    def _measurements(self) -> Iterator[Doubt]:
        """Many numbers, or numbers that seldom recur, are no categories."""
        numbers = np.array([*self.numbers.values()])
        unsettled = [x for x in self.numbers if not self.relabel.is_settled(x)]
        if len(unsettled) > np.clip(sum(self.totals.values()) / 2, 11, 25) and not self.typed.edges:
            text = (
                f"The ratings take {len(numbers):,} values from {numbers.min():g} to "
                f"{numbers.max():g}, so they look like measurements. For those kappa is the wrong "
                "tool: use an intraclass correlation or a Bland–Altman plot."
            )
            if len(numbers) > MAX_CATEGORIES:
                raise KappaError(self.place + text)
            yield self._doubt(
                text, unsettled, {"Keep these numbers as categories": {"keep": unsettled}}
            )

    def _marks(self) -> Iterator[Doubt]:
        """Where raters only tick a box, an empty cell is their other answer."""
        if len(self.totals) == 1 and not (self.separator or self.typed.edges):
            mark = next(iter(self.totals))
            if np.ptp(np.bincount(self.typed.subject)) and not self.relabel.is_settled(mark):
                text = (
                    f"Every rating is {quote(mark)}, and an empty cell counts as no rating. If an "
                    "empty cell means “no”, write that word in each one and read the file again."
                )
                yield self._doubt(text, [mark], {"Empty cells are no ratings": {"keep": [mark]}})

    def _strays(self) -> Iterator[Doubt]:
        unknown = [x for x in self.markers if _MAY_BE_CATEGORY.fullmatch(x.casefold())]
        if unknown and self._is_agreed(unknown):
            yield self._no_rating(unknown, ". But raters agree on it, so it may be a category")
        words = [x for x in self.totals if x not in self.numbers]
        uses = defaultdict[float, int](int)
        for label, number in self.typed.numbers(self.parts).items():  # a merge leaves no gap
            uses[number] += self.parts[label]
        far = {*_off_the_scale(uses)}
        strays = [x for x in self.totals if self.numbers.get(x) in far or _NO_RATING.fullmatch(x)]
        lowest = min(self.numbers, key=self.numbers.__getitem__, default="")
        may_be_code = len(self.numbers) > 2 and self.numbers[lowest] in (0, -1)
        if may_be_code and not (
            self.separator or self.typed.edges or self._is_agreed(self.groups[identity(lowest)])
        ):
            strays.append(lowest)
        if words and self.numbers and not self.is_ordered:
            strays += min(
                words, [*self.numbers], key=lambda x: sum(map(self.totals.__getitem__, x))
            )
        for label in dict.fromkeys(strays):
            if not self.relabel.is_settled(label):
                yield self._no_rating([label], ", since it is unlike the other labels")

    def _spellings(self) -> Iterator[Doubt]:
        typed = self.typed
        for name, uses in self.groups.items():
            group = [*uses]
            if len(group) < 2 or self.relabel.apart(group) or self.relabel.merged.keys() & group:
                continue
            code = isinstance(name, float) and len(set(map(len, group))) > 1  # 1.1 and 1.10
            commonest, some = (
                [x if x in group[:4] else "" for x in typed.labels],
                typed.subject < _SAMPLE,
            )
            weights = 1.0 if typed.weights is None else typed.weights[some]
            if code or meant_apart(commonest, typed.subject[some], typed.label[some], weights):
                answers: Answers = {
                    f"Read them all as {quote(tidy(group[0]))}": {
                        "merge": dict.fromkeys(group, group[0])
                    },
                    f"Keep {listing(group)} apart": {"keep": group},
                }
                yield self._doubt(
                    f"The raters use {listing(group)} as if they differed.", group, answers
                )

    def _slips(self) -> Iterator[Doubt]:
        for slip, word in likely_slips(self.totals).items():
            if not (self.relabel.is_settled(slip) or self.is_ordered):
                answers: Answers = {
                    f"Read {quote(slip)} as {quote(word)}": {"merge": {slip: word}},
                    f"Keep {quote(slip)}": {"keep": [slip]},
                }
                times = counted(self.totals[slip], "time")
                text = f"{quote(slip)} appears {times}, and may be {quote(word)}."
                yield self._doubt(text, [slip], answers)

    def _other_labels(self) -> Iterator[Doubt]:
        """One rater's Y beside another's yes, or 0/1 beside 1/2, would count as disagreement."""
        if self.separator:
            return
        typed, labels = self.typed, self._in_order()
        place = {identity(label): i for i, label in enumerate(labels)}
        kinds = np.array(
            [place.get(identity(self.relabel(x)), len(labels)) for x in typed.labels], np.int8
        )
        uses = typed.crosstab(typed.rater, kinds[typed.label], (len(self.raters), len(labels) + 1))[
            :, :-1
        ]
        for usual, other in _using_other_labels(uses):
            first, second = ([*compress(labels, uses[rater])] for rater in (usual, other))
            theirs, own = (
                [x for x in first if x not in second],
                [x for x in second if x not in first],
            )
            if all(map(self.relabel.is_settled, own)):
                continue
            answers: Answers = {}
            if len(own) == len(theirs) < len(first) and len(self.numbers) == len(labels):
                alike = compress(self.raters, ((uses > 0) == (uses[other] > 0)).all(axis=1))
                recode = {rater: dict(zip(second, first)) for rater in alike}
                answers[f"Read this rater's {listing(second)} as {listing(first)}"] = {
                    "recode": recode
                }
            elif len(own) == len(theirs):
                answers[f"Read {listing(own)} as {listing(theirs)}"] = {
                    "merge": dict(zip(own, theirs))
                }
            text = (
                f"{quote(self.raters[other])} may have used other labels than "
                f"{quote(self.raters[usual])}: {listing(own)} in place of {listing(theirs)}."
            )
            yield self._doubt(text, own, answers | {f"Keep {listing(own)}": {"keep": own + theirs}})

    def _in_order(self) -> list[str]:
        """As a table lists them. Otherwise sorted, which pairs N and Y with no and yes."""
        order = [identity(self.relabel(label)) for edge in self.typed.edges for label in edge]
        if len(self.numbers) == len(self.totals):
            return sorted(self.numbers, key=self.numbers.__getitem__)
        return sorted(
            self.totals,
            key=lambda x: order.index(identity(x)) if identity(x) in order else x.casefold(),
        )


def _using_other_labels(uses: np.ndarray) -> Iterator[tuple[int, int]]:
    """The busiest rater and another, where each has labels that the other lacks, beyond chance."""
    sizes = uses.sum(axis=1)
    busiest = int(sizes.argmax())
    own, theirs = uses * (uses[busiest] == 0), uses[busiest] * (uses == 0)
    share = sizes / (sizes + sizes[busiest]).clip(1)
    # Somebody must be the first to use a label, so only its further uses tell.
    own_again, theirs_again = (np.maximum(x - 1, 0).sum(axis=1) for x in (own, theirs))
    chance = share**own_again * (1 - share) ** theirs_again * (len(uses) - 1)
    odd = own.any(axis=1) & theirs.any(axis=1) & (chance < 0.05)
    return ((busiest, rater) for rater in np.flatnonzero(odd).tolist())


def _off_the_scale(uses: Mapping[float, int]) -> Iterator[float]:
    """Beyond a gap in whole numbers: customary codes for no rating, and seldom used ends."""
    numbers = sorted(x for x in uses if x % 1 == 0)
    plain = [x for x in numbers if x not in MISSING_CODES]
    if not plain or numbers == [-1, 1]:
        return
    step = median_low(np.diff(plain)) if len(plain) > 1 else 1
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > step) + 1)
    sizes = [sum(uses[x] for x in run if x not in MISSING_CODES) for run in runs]
    main = int(np.argmax(sizes))
    for i, run in enumerate(runs):
        seldom = i in (0, len(runs) - 1) and sizes[i] < sizes[main] / len(runs[main])
        yield from (x for x in run if i != main and (seldom or x in MISSING_CODES))
