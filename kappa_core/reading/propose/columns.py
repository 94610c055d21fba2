"""What can be seen of a table's columns: how their entries recur, and which share them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ...scale import MAX_CATEGORIES
from ..messages import listing
from ..plan import Plan
from ..sheets import EMPTY
from ..table import Table, combined, filled_down, paired
from . import headings as h

SAMPLE = 2000  # rows that show how columns relate
LEADING = 30  # columns among which the names of rows are looked for
MOST_WEIGHED = 200  # columns that are weighed one by one
FEW = 12  # so many different labels are never too many for a scale
_MOMENT = re.compile(
    r"(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?(?:[-./]\d\d?[-./]\d\d|/\d\d?/)\d\d)([ T,]+\d\d?:\d\d.*)?"
)


class Columns:
    def __init__(self, table: Table, plan: Plan) -> None:
        self.table, self.plan, self.n = table, plan, len(table.cells)
        texts, cells = table.texts, table.cells
        self.all = range(len(table.names))
        self.words = h.words_of_all(table.names) if table.header else [""] * len(self.all)
        rated = np.where(texts.marker, EMPTY, texts.same).astype(np.int32)
        if "+" in texts[np.unique(cells[:SAMPLE, :50])]:
            rated = texts.same  # a dash is then a minus
        ordered = rated[cells.T]
        self.sample = ordered[:, np.sort(_sampled_rows(self.n))].T
        ordered.sort(axis=1)
        new = ordered != EMPTY
        self.filled = np.count_nonzero(new, axis=1)
        new[:, 1:] &= ordered[:, 1:] != ordered[:, :-1]
        self.distinct = np.count_nonzero(new, axis=1)
        self._labels, self._owners = ordered[new], np.repeat(self.all, self.distinct)
        self._starts = np.append(0, np.cumsum(self.distinct))
        self._examples = texts[self.sample.max(axis=0)]

    def saying(self, among: Iterable[int], *patterns: h.Pattern) -> list[int]:
        answers: dict[str, bool] = {}  # thousands of columns may all read `item #`
        words = self.words
        for j in (among := list(among)):
            if words[j] not in answers:
                answers[words[j]] = h.says(words[j], *patterns)
        return [j for j in among if answers[words[j]]]

    def not_saying(self, among: Iterable[int], *patterns: h.Pattern) -> list[int]:
        among = list(among)
        return without(among, self.saying(among, *patterns))

    def names(self, columns: Iterable[int]) -> list[str]:
        return self.table.names_of(columns)

    def described(self, columns: Sequence[int]) -> str:
        return listing(self.names(columns), 5)

    def as_variables(self, columns: Sequence[int]) -> dict[str, dict[str, str]]:
        return {x: {"variable": x} if len(columns) > 1 else {} for x in self.names(columns)}

    def labels(self, j: int) -> np.ndarray:
        return self._labels[self._starts[j] : self._starts[j + 1]]

    def _labels_of(self, columns: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """Their labels one after another, and the column of each."""
        theirs = np.isin(self._owners, columns)
        return self._labels[theirs], self._owners[theirs]

    def is_whole(self, j: int) -> bool:
        """Whether it mostly holds whole numbers. A stray entry must not hide a column of counts."""
        cells = self.sample[:, j]
        numbers = self.table.texts.numbers[cells[cells != EMPTY]]
        return bool(2 * np.count_nonzero(numbers == abs(np.rint(numbers))) > len(numbers))

    def is_moment(self, j: int, with_time: bool = False) -> bool:
        found = _MOMENT.fullmatch(self._examples[j])
        return bool(found and (found[1] or not with_time))

    def is_counter(self, j: int) -> bool:
        """Whether it numbers the rows."""
        if not 2 < self.n == self.distinct[j]:
            return False
        return bool((np.diff(self.table.texts.numbers[self.table.cells[:, j]]) == 1).all())

    def is_varied(self, j: int) -> bool:
        """Whether its entries are too many, and recur too seldom, to be categories."""
        return bool(self.distinct[j] > max(FEW, min(MAX_CATEGORIES, self.filled[j] / 2)))

    def is_unique(self, j: int) -> bool:
        return bool(self.distinct[j] == self.filled[j] > self.n / 2)

    def key(self, columns: Iterable[int]) -> np.ndarray:
        """A code for each row's entries in these columns, as names. A blank continues a name."""
        cells = [self.table.cells[:, j] for j in columns]
        names = [self.table.texts.same[x if x.all() else filled_down(x)] for x in cells]
        return names[0] if len(names) == 1 else combined(*names)

    def are_listed_once(self, columns: Sequence[int]) -> bool:
        """Whether no two rows have the same entries in these columns."""
        possible = self.n <= np.prod(self.distinct[columns] + 1.0)
        return bool(possible and n_kinds(*self.table.cells[:, columns].T) == self.n)

    def varies(self, j: int, within: np.ndarray) -> bool:
        """Whether the column has different entries in rows that share a code."""
        given = self.table.cells[:, j] != EMPTY
        return bool(given.any()) and n_kinds(within[given], self.key([j])[given]) > n_kinds(
            within[given]
        )

    def possible_ratings(self, among: Iterable[int]) -> list[int]:
        """Those that are not empty, dates or plainly the names of rows."""
        among = [j for j in among if self.filled[j] and not self.is_moment(j)]
        among = self.not_saying(among, h.IDENTIFIER)
        names = [j for j in self.saying(among, h.SUBJECT) if self.distinct[j] > self.n / 2]
        # Of three rows, a rater may well have rated 1, 2, 3.
        leading = [0] * (len(self.all) > 2)
        counters = [j for j in among if (j in leading or self.n > 5) and self.is_counter(j)]
        return without(among, names, self.not_saying(counters, h.ONE_RATER))

    def likely_ratings(self, among: Iterable[int]) -> list[int]:
        """Those of them that hold categories, and are not named as something else."""
        usual = self.not_saying(self.possible_ratings(among), *h.ASIDE)
        return [j for j in usual if not self.is_varied(j)]

    def families(self, among: Sequence[int]) -> list[list[int]]:
        """Columns that share their labels, as raters do. The likeliest family comes first."""
        if len(among) < 2:
            return []
        n_owners, cells = np.bincount(self._labels_of(among)[0]), self.sample[:, among]
        shared = np.count_nonzero((n_owners[cells] > 1) & (cells != EMPTY), axis=0)
        members = np.array(among)[3 * shared >= np.count_nonzero(cells, axis=0)].tolist()
        labels, owners = self._labels_of(members)
        family = np.arange(len(self.all))
        for _ in range(FEW):  # each column joins the first with which it has a label in common
            before, first = family.copy(), np.full(len(n_owners), len(family))
            np.minimum.at(first, labels, family[owners])
            np.minimum.at(family, owners, first[labels])
            if (family == before).all():
                break
        groups: dict[int, list[int]] = {}
        for j, root in zip(members, family[members].tolist()):
            groups.setdefault(root, []).append(j)
        found = [group for group in groups.values() if len(group) > 1]
        plain = [group for group in found if not all(map(self.is_varied, group))]
        return sorted(plain or found, key=len, reverse=True)

    def sharing(self, among: Iterable[int], others: Sequence[int]) -> list[int]:
        """Those of the columns whose entries are mostly labels of the others."""
        if not others:
            return []
        labels = np.unique(self._labels_of(others)[0])
        cells = self.sample[:, (among := list(among))]
        shared = 2 * np.isin(cells, labels).sum(axis=0) > np.count_nonzero(cells, axis=0)
        return [j for j, shares in zip(among, shared) if shares]

    def agreement(self, columns: Sequence[int]) -> np.ndarray:
        """Each column's kappa with the others; NaN where too little is known."""
        cells, support = self._support(columns)
        given = cells > 0
        pairs = ((given.sum(axis=1, keepdims=True) - 1) * given).sum(axis=0)
        uses = np.array([np.bincount(column, minlength=cells.max() + 1)[1:] for column in cells.T])
        rest = uses.sum(axis=0) - uses
        with np.errstate(all="ignore"):
            chance = (uses * rest).sum(axis=1) / uses.sum(axis=1) / rest.sum(axis=1)
            kappa = (((support - 1) * given).sum(axis=0) / pairs - chance) / (1 - chance)
        return np.where(pairs > 2, kappa, np.nan)

    def dissents(self, columns: Sequence[int]) -> np.ndarray:
        """How often each column differs from its row's commonest label."""
        cells, support = self._support(columns)
        return ((cells > 0) & (support < support.max(axis=1, keepdims=True))).sum(axis=0)

    def _support(self, columns: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """The sampled cells as small codes, and how many in its row share each cell's label."""
        cells = self.sample[: 100 * SAMPLE // len(columns) + 1, columns]
        cells = pd.factorize(np.insert(cells, 0, EMPTY))[0][1:].reshape(cells.shape)
        cells = np.minimum(cells, MAX_CATEGORIES + 1)
        in_row = np.arange(len(cells))[:, None] * (cells.max() + 1) + cells
        return cells, np.bincount(in_row.ravel())[in_row] * (cells > 0)

    def foretells(self, j: int, rater: int) -> bool:
        """Whether knowing a column halves the errors in guessing a rater's labels."""
        both = self.sample[:, [j, rater]]
        both = both[both.all(axis=1)]
        if len(both) < 3 * self.distinct[j]:
            return False
        own, theirs = (pd.factorize(column)[0] for column in both.T)
        table = np.zeros((own.max() + 1, theirs.max() + 1))
        np.add.at(table, (own, theirs), 1)
        return 2 * (len(both) - table.max(axis=1).sum()) < len(both) - table.sum(axis=0).max()


def _sampled_rows(n: int) -> np.ndarray:
    return np.arange(n) if n <= SAMPLE else np.random.default_rng(0).choice(n, SAMPLE, False)


def without(columns: Iterable[int], *others: Iterable[int]) -> list[int]:
    dropped = {j for group in others for j in group}
    return [j for j in columns if j not in dropped]


def n_kinds(*keys: np.ndarray) -> int:
    """How many different combinations of these codes there are."""
    codes = paired(combined(*keys[:-1]) if len(keys) > 2 else keys[0], keys[-1])
    codes.sort()
    return int(np.count_nonzero(codes[1:] != codes[:-1])) + 1
