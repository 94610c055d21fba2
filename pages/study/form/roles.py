"""What the ticks and menus about columns mean, as keywords of a plan."""

from dataclasses import dataclass
from typing import Any

from kappa_core.reading import Plan, two_parts

from ..source import Source

HeadingParts = tuple[str, ...]  # what the parts of a heading stand for
WAYS: dict[str, list[HeadingParts]] = {
    "wide": [("rater",), ("rater", "variable"), ("variable", "rater")],
    "long": [("variable",), (), ("subject",), ("subject", "variable"), ("variable", "subject")],
    "raters_in_rows": [("subject",), ("subject", "variable"), ("variable", "subject")],
}
NO_ROLES = dict.fromkeys(["columns", "ratings", "subject", "rater", "variable", "each_file"])
NO_ROLES |= dict.fromkeys(["repeats", "fill_down", "recode"])


@dataclass
class Roles:
    """It always starts from the plan as it then is, since two changes may arrive together."""

    source: Source
    layout: str
    names: list[str]  # of all the columns

    @property
    def plan(self) -> Plan:
        return self.source.plan

    @property
    def count(self) -> list[str]:
        """The column of counts in a list of frequencies."""
        return self.plan.used_columns[-1:] if self.layout == "frequencies" else []

    @property
    def ticked(self) -> list[str]:
        return self.plan.used_columns[: -1 if self.count else None]

    @property
    def way(self) -> HeadingParts:
        ticked, ratings, last = self.ticked, self.plan.ratings, self.source.state.get("way")
        ways = sorted(WAYS.get(self.layout, [()]), key=lambda way: way != last)
        return next((way for way in ways if self._ratings(way, ticked) == ratings), ways[0])

    def parts(self, ticked: list[str]) -> dict[str, tuple[str, str]]:
        return two_parts(ticked) or two_parts(self.names)

    def _ratings(self, way: HeadingParts, ticked: list[str]) -> dict[str, dict[str, str]]:
        parts = self.parts(ticked) if way[1:] else {}
        way = () if way == ("variable",) and len(ticked) == 1 else way
        return {name: dict(zip(way, parts.get(name, [name]))) for name in ticked}

    def tick(self, names: list[str], wanted: bool) -> None:
        self.change(dict.fromkeys(names, wanted))

    def change(
        self,
        ticks: dict[str, bool] | None = None,
        way: HeadingParts | None = None,
        count: str = "",
        **roles: Any,
    ) -> None:
        """A column has one use, so a new one takes the place of the old."""
        plan, counted = self.plan, [count] if count else self.count
        self.source.state["way"] = way = self.way if way is None else way
        is_ticked = dict.fromkeys(self.ticked, True) | (ticks or {})
        taken = {*Plan(**roles).naming_columns, *counted}
        ticked = [name for name in self.names if is_ticked.get(name) and name not in taken]
        taken |= set(ticked)
        changes: dict[str, Any] = {
            x: None for x in ("rater", "variable") if getattr(plan, x) in taken
        }
        if plan.subject:
            changes["subject"] = [name for name in plan.subject if name not in taken] or None
        if roles.get("rater") and plan.each_file == "rater":
            changes["each_file"] = None
        if plan.is_tallied:
            changes["columns"] = ticked + counted
        else:
            changes |= {"columns": None, "ratings": self._ratings(way, ticked)}
        self.source.change(**changes | roles, recode=None)
