"""Names that may be another name, typed differently."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import quote
from ...scale import MAX_CATEGORIES
from ..listing import Listing
from ..messages import Doubt, listing
from ..plan import Plan
from .slips import likely_slips

MOST_LONE = 500  # that are looked at


class Lone(NamedTuple):
    """Subjects or variables that only one rater has."""

    role: str
    total: int
    raters: dict[str, str]  # for the first of these names, who has it
    doubt: Doubt | None


def lone_names(typed: Listing, plan: Plan) -> Iterator[Lone]:
    variables = [*typed.variables.values()]
    owners = {
        "variable": (
            pa.array([*typed.variables]),
            [np.full_like(x.rater, i) for i, x in enumerate(variables)],
        )
    }
    if plan.subject and not plan.is_tallied and not plan.names_in_headings("rater"):
        owners["subject"] = pa.array(typed.subjects), [x.subject for x in variables]
    for role, (names, codes) in owners.items():
        lowest, highest = (np.full(len(names), x, np.int32) for x in (len(typed.raters), -1))
        for own, variable in zip(codes, variables):
            np.minimum.at(lowest, own, variable.rater)
            np.maximum.at(highest, own, variable.rater)
        if len(lone := np.flatnonzero(lowest == highest)):
            raters = {names[i].as_py(): typed.raters[lowest[i]] for i in lone[:MOST_LONE]}
            yield Lone(role, len(lone), raters, _slips(role, names, raters, plan))


def _slips(role: str, names: pa.Array, raters: dict[str, str], plan: Plan) -> Doubt | None:
    """Lone names that differ from another rater's only in signs, spaces or leading zeros."""
    spaced = pc.replace_substring_regex(pc.utf8_lower(names), r"0*(\d+)", r" \1 ")
    keys = pc.utf8_trim(pc.replace_substring_regex(spaced, r"[\s_./-]+", " "), " ")
    near = pc.is_in(keys, keys.filter(pc.is_in(names, pa.array([*raters], names.type))))
    usual, slips = dict[str, str](), dict[str, str]()
    pairs = zip(names.filter(near).to_pylist(), keys.filter(near).to_pylist())
    for name, key in sorted(pairs, key=lambda pair: pair[0] in raters):
        other = usual.setdefault(key, name)
        if raters.get(name) != raters.get(other) and name not in (plan.rename or {}).get(role, {}):
            slips[name] = other
    if not slips:
        return None
    old, new = next(iter(slips.items()))
    text = f"Only {quote(raters[old])} has the {role} {quote(old)}, which may be {quote(new)}."
    return _same_or_not(text, role, slips)


def mistyped_raters(typed: Listing, plan: Plan) -> Iterator[Doubt]:
    """Among the many names of a crowd, some are bound to be alike."""
    if plan.rater and len(typed.raters) <= MAX_CATEGORIES:
        ratings = (
            np.bincount(x.rater, minlength=len(typed.raters)) for x in typed.variables.values()
        )
        uses = dict(zip(typed.raters, np.sum([*ratings], axis=0).tolist()))
        for slip, name in likely_slips(uses).items():
            if slip not in (plan.rename or {}).get("rater", {}):
                text = f"The rater {quote(slip)} has few ratings, and may be {quote(name)}."
                yield _same_or_not(text, "rater", {slip: name})


def _same_or_not(text: str, role: str, slips: dict[str, str]) -> Doubt:
    old, new = listing([*slips]), listing([*slips.values()])
    answers = {
        f"Read {old} as {new}": {"rename": {role: slips}},
        f"Keep {old} apart": {"rename": {role: {name: name for name in slips}}},
    }
    return Doubt(text, answers)
