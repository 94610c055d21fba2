"""One plan, followed as far as it goes. Nothing is guessed, and nothing is raised."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..errors import KappaError, quote
from ..totals import says_total
from . import headings, tallies
from .build import Builder, wanted
from .cross_table import cross_table_of
from .doubts.labels import LabelCheck
from .doubts.names import Lone, lone_names, mistyped_raters
from .doubts.rows import row_doubts
from .listing import Listing, listing_of
from .messages import Doubt, Keywords
from .naming import name_cells
from .plan import Plan
from .rows import table_of
from .sheets import EMPTY, Sheets
from .study import MOST_NAMES, Note, Study
from .table import Table

MOST_RATERS = 12  # whose labels are counted one by one
_RESHAPE = {
    "table": tallies.cross_table,
    "frequencies": tallies.frequency_list,
    "counts": tallies.count_totals,
}


def find_table(files: Sheets, plan: Plan) -> Table:
    sheets = files.chosen(plan.sheet)
    if plan.layout != "table":
        if len(sheets) == 1 == sheets[0].cells.shape[1]:
            raise KappaError(
                f"{quote(sheets[0].name)} has a single column. Give it a row for each subject and "
                "a column for each rater, separated by commas, semicolons or tabs."
            )
        return Table.stacked([table_of(sheet, files.texts, plan) for sheet in sheets])
    if len(sheets) > 1:
        raise KappaError("A cross-table is read from one file or sheet. Give just that one.")
    if found := cross_table_of(sheets[0], files.texts, plan):
        return found.table
    raise KappaError(
        "A cross-table needs the same category names along its top and down its left side, "
        "with counts between them. Label both edges alike, or choose another layout."
    )


@dataclass
class Draft:
    """`study` is provisional while there are doubts, and None after a refusal."""

    files: Sheets
    plan: Plan
    table: Table | None = None
    labels: dict[str, pd.DataFrame] = field(default_factory=dict)  # by variable: labels by raters
    markers: dict[str, list[str]] = field(default_factory=dict)  # by variable: NA and its like
    lone: list[Lone] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    study: Study | None = None
    refusal: KappaError | None = None

    def __post_init__(self) -> None:
        try:
            self._follow()
        except KappaError as error:
            error.__context__ = None  # like its traceback, it holds the reader's arrays
            self.refusal = error.with_traceback(None)

    @property
    def layout(self) -> str:
        plan = self.plan
        if plan.is_tallied or not plan.ratings:
            return plan.layout or "wide"
        if plan.names_in_headings("rater"):
            return "wide"
        return (
            "raters_in_rows" if plan.names_in_headings("subject") and not plan.subject else "long"
        )

    @property
    def whole_plan(self) -> Plan:
        """With the sheets, the headings' row and the markers of no rating spelt out too."""
        assert self.table
        plan, parts = (
            self.amended([{"missing": self.markers}] if self.markers else []),
            self.table.parts,
        )
        if len(parts) < len(self.files.sheets):
            plan = replace(plan, sheet=plan.sheet or [x.sheet.tab for x in parts if x.sheet.tab])
        if plan.layout != "table" and len(rows := {part.header_row for part in parts}) == 1:
            plan = replace(plan, header=self.table.header, header_row=rows.pop() or None)
        return plan

    def amended(self, additions: Iterable[Keywords], plan: Plan | None = None) -> Plan:
        assert self.table
        plan = plan or self.plan
        for more in additions:
            plan = plan.amended(more, [*self.labels], self.table.sheets)
        return plan

    def settled(self, answer: int, labels_too: bool = True) -> "Draft":
        """With the first (0) or last (-1) answer to every doubt, and to any that this uncovers."""
        draft = self
        while doubts := [x for x in draft.doubts if labels_too or x.variable is None]:
            plan = draft.amended([*doubt.answers.values()][answer] for doubt in doubts)
            draft = Draft(self.files, plan)
        return draft

    def _follow(self) -> None:
        plan = self.plan
        self.table = table = find_table(self.files, plan)
        self.doubts += table.doubts
        if (
            plan.columns
            and plan.layout != "table"
            and len({*table.find(plan.columns)}) < len(plan.columns)
        ):
            raise KappaError("A column is chosen twice. Choose each once.")
        in_use = table if plan.layout == "table" else table.in_use(plan)
        notes = [*self._unused(table), *self._rows_left_out(table, in_use)]
        if plan.layout != "table" and plan.used_columns:
            for doubt, rows in [*row_doubts(in_use, plan)]:
                self.doubts.append(doubt)
                in_use = in_use.without(rows)
        typed = _RESHAPE.get(self.layout, listing_of)(in_use, plan)
        for variable, raters in (plan.recode or {}).items():
            for rater, changes in raters.items():
                typed.recode(variable, rater, changes)
        self._check_labels(typed)
        plan = self.amended([{"missing": self.markers}])
        if self.layout == "counts":
            variables, more = tallies.counts_per_subject(in_use, plan, typed)
        else:
            builder = Builder(typed, plan)
            notes += self._check_names(typed)
            variables, more = builder.build()
            self.doubts += builder.doubts
        notes += [*typed.notes, *more]
        self.study = Study(variables, self.layout, tuple(note for note in notes if note.count))

    def _check_labels(self, typed: Listing) -> None:
        raters = typed.raters[:MOST_RATERS] + ["Others"] * (len(typed.raters) > MOST_RATERS)
        for name, entries in typed.variables.items():
            shape = len(entries.labels), len(raters)
            uses = entries.crosstab(entries.label, entries.rater.clip(max=MOST_RATERS), shape)
            self.labels[name] = pd.DataFrame(
                uses, pd.Index(entries.labels, object), pd.Index(raters, object)
            )
        for name in wanted(typed, self.plan):
            check = LabelCheck(name, typed, self.plan)
            self.doubts += check.doubts()
            if check.markers:
                self.markers[name] = check.markers

    def _check_names(self, typed: Listing) -> Iterator[Note]:
        self.doubts += mistyped_raters(typed, self.plan)
        self.lone = [*lone_names(typed, self.plan)]
        for lone in self.lone:
            self.doubts += filter(None, [lone.doubt])
            names = tuple(f"{name} ({rater})" for name, rater in lone.raters.items())
            yield Note(f"lone_{lone.role}s", lone.total, names[:MOST_NAMES])
        changes = (x for names in (self.plan.rename or {}).values() for x in names.items())
        renamed = tuple(f"{old} → {new}" for old, new in changes if old != new)
        yield Note("renamed", len(renamed), renamed)

    def _unused(self, table: Table) -> Iterator[Note]:
        plan, read = self.plan, [part.sheet for part in table.parts]
        others = [x.name for x in self.files.sheets if x not in read and x.cells.size]
        yield Note("sheets", len(others), tuple(others))
        not_data = tuple(text for part in table.parts for text in part.not_data.values())
        yield Note("not_data", len(not_data), not_data)
        unused = table.not_counts
        if plan.layout != "table":
            used = set(table.find([*plan.naming_columns, *plan.used_columns]))
            unused = tuple(name for j, name in enumerate(table.names) if j not in used)
        yield Note("columns", len(unused), unused)

    def _rows_left_out(self, table: Table, in_use: Table) -> Iterator[Note]:
        plan, same = self.plan, table.texts.same
        if plan.fill_down and plan.subject:
            names = name_cells(in_use, replace(plan, fill_down=False), "subject")
            yield Note("filled", int(np.count_nonzero(names[:, 0] == EMPTY)))
        if in_use is table:
            return
        columns = table.find(plan.used_columns)
        cells = table.cells[:, columns]
        skipped = table.listed_in(plan, "skip_rows")
        filtered = table.filtered(plan) & ~skipped
        yield Note("filtered", int(filtered.sum()), tuple(plan.where or ()))
        # A skipped row of means, or one with nothing like a rating in it, excludes nobody.
        labels = np.unique(same[in_use.cells[:, columns]])
        rated = np.zeros(len(cells), bool)
        rated[skipped] = np.isin(same[cells[skipped]], labels[labels != EMPTY]).any(axis=1)
        titles = table.texts[table.cells[rated, 0]]
        rated[rated] = [not (says_total(x) or headings.says(x, headings.SUMMARY)) for x in titles]
        for kind, rows in ("skipped", rated), ("not_data", skipped & ~rated):
            examples = tuple(map(table.row_name, np.flatnonzero(rows)[:MOST_NAMES]))
            yield Note(kind, int(rows.sum()), examples)
