"""From what was typed to categories, as the plan says."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import KappaError
from ..scale import MISSING, Label, Scale, check_category_count, identity, spelling, tidy
from .listing import TypedVariable
from .plan import Plan


class Relabelling:
    """The plan's `missing`, `merge`, `keep` and `categories` for one variable.

    An exact spelling decides. Failing that, `N/A` follows `n/a` and `99.0` follows `99`.
    """

    def __init__(self, plan: Plan, variable: str) -> None:
        self.declared, keep, missing = (
            plan.part(x, variable) or [] for x in ("categories", "keep", "missing")
        )
        self.real = {spelling(label) for label in [*keep, *self.declared]}
        self._real_identities = set(map(identity, self.real))
        self.merged = {spelling(x): new for x, new in (plan.part("merge", variable) or {}).items()}
        changes = self.merged | dict.fromkeys(map(spelling, missing), "")
        self._exact = {old: spelling(new) for old, new in changes.items()}
        self._alike = {identity(old): new for old, new in self._exact.items()} | {"": ""}

    def __call__(self, label: str) -> str:
        """The spelling that a label counts as, or "" for no rating."""
        for _ in range(2):  # what it was merged into may itself be merged or missing
            alike = label if label in self.real else self._alike.get(identity(label), label)
            label = self._exact.get(label, alike)
        return label

    def is_settled(self, label: str) -> bool:
        """Whether the plan has had its say about this label."""
        return identity(label) in self._real_identities or identity(label) in self._alike

    def apart(self, spellings: Sequence[str]) -> bool:
        return len(self.real.intersection(spellings)) > 1

    def groups(self, uses: Mapping[str, int]) -> dict[Label, dict[str, int]]:
        """The ratings by identity, with each spelling's uses, the commonest first."""
        groups: dict[Label, dict[str, int]] = {}
        for label, n in sorted(uses.items(), key=lambda use: -use[1]):
            if label := self(label):
                group = groups.setdefault(identity(label), {})
                group[label] = group.get(label, 0) + n
        return groups


class Coding(NamedTuple):
    scale: Scale
    positions: np.ndarray  # of each typed label on the scale, or MISSING


def coding_of(uses: Mapping[str, int], relabel: Relabelling, typed: TypedVariable) -> Coding:
    """A label outside the declared categories is a doubt, and no rating until that is settled."""
    scale = Scale.declared(relabel.declared) if relabel.declared else _scale(uses, relabel, typed)
    positions = (scale.code_of(relabel(label)) for label in uses)
    return Coding(scale, np.array([MISSING if x is None else x for x in positions], np.int8))


def _scale(uses: Mapping[str, int], relabel: Relabelling, typed: TypedVariable) -> Scale:
    groups = relabel.groups(uses)
    if not groups:
        raise KappaError("The chosen columns hold no ratings. Check which columns are used.")
    apart = {name: sorted(group) for name, group in groups.items() if relabel.apart([*group])}
    # Where TRUE is mixed with 1, the number names the category.
    usual = {name: min(group, key=_is_word) for name, group in groups.items()}
    observed = Scale.observed(usual.values())
    if apart:
        parts = (apart.get(identity(label), [label]) for label in observed.categories)
        return Scale(tuple(label for part in parts for label in part), ordered=False)
    for edge in typed.edges:
        names = dict.fromkeys(identity(new) for label in edge if (new := relabel(label)))
        if names.keys() == groups.keys():
            return Scale.from_headings([usual[name] for name in names])
    numbers = typed.numbers(usual.values())
    unbroken = len(numbers) == len(usual) and (np.diff(sorted(numbers.values())) == 1).all()
    if typed.value_labels.ordered and unbroken:
        return Scale.declared(map(tidy, sorted(numbers, key=numbers.__getitem__)))
    return observed


def _is_word(label: str) -> bool:
    return isinstance(tidy(label), str)


def respelt(labels: Sequence[str], coding: Coding) -> dict[str, Label]:
    """The typed labels that count as a category of another spelling, with that category."""
    found = {}
    for label, position in zip(labels, coding.positions):
        category = coding.scale.categories[position]
        alone = np.count_nonzero(coding.positions == position) == 1
        kept = label == spelling(category) or (alone and identity(label) == identity(category))
        if position != MISSING and not kept:
            found[label] = category
    return found


def parts_of(label: str, separator: str) -> list[str]:
    """
    >>> parts_of("fur; tail;", ";"), parts_of("['fur', 'tail']", ",")
    (['fur', 'tail'], ['fur', 'tail'])
    """
    return [name for part in label.split(separator) if (name := part.strip(" []'\""))]


def split_uses(uses: Mapping[str, int], separator: str) -> dict[str, int]:
    """How many cells hold each of the labels that they list."""
    found: Counter[str] = Counter()
    for cell, n in uses.items():
        found.update(dict.fromkeys(parts_of(cell, separator), n))
        check_category_count(len(found) // 10)  # as we go, with room for other spellings
    return found
