"""The paragraph's opening: who rated what, and every step from the rows of the file to N."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import kappa_core as kc
from pages.kit.text import counted, fixed, joined, listed

from .reliability import Row
from .source import Source

NOTES = {
    "missing": "A total of {entries} ({names}) {were} treated as missing.",
    "repeated": "A total of {ratings} that repeated another by the same rater {were} excluded.",
    "recoded": "Codes that the raters numbered differently were aligned in {ratings}.",
    "renamed": "Names that the raters had written differently were matched ({names}).",
    "split": "Where a subject could have several labels, each label was a yes/no variable.",
}
USE_SINGLE_RATINGS = "conger_kappa", "fleiss_kappa", "gwet_ac"  # in their expected agreement
MOST_LISTED = 12


class Account(NamedTuple):
    """All that was left out or changed before any coefficient saw the ratings."""

    notes: Sequence[kc.Note] = ()
    n_rows: int = 0  # below the headings
    n_skipped: int = 0  # of those, by hand
    where: Mapping[str, Any] = {}
    merged: Mapping[str, Mapping[kc.Label, kc.Label]] = {}  # by variable, if there are several
    raters_left_out: Sequence[str] = ()
    columns_left_out: Sequence[str] = ()  # all of them, since any may be a rater's
    sheets_left_out: Sequence[str] = ()

    @classmethod
    def of(cls, source: Source, set_apart: Sequence[str]) -> "Account":
        study, plan, table = source.study, source.draft.plan, source.draft.table
        assert table
        merged = {name: plan.part("merge", name) for name in source.draft.labels}
        unused = {note.kind: note.names for note in study.notes}
        heard = {name.casefold() for name in source.study.raters}
        named = source.values(plan.rater) if plan.rater else []
        return cls(
            study.notes,
            len(table.cells),
            int(table.listed_in(plan, "skip_rows").sum()),
            source.plan.where or {},
            {name if len(merged) > 1 else "": x for name, x in merged.items() if x},
            [*(name for name in named if name.casefold() not in heard), *set_apart],
            unused.get("columns", ()) if study.layout != "table" else (),
            unused.get("sheets", ()) if len(table.parts) > 1 else (),
        )

    def count(self, kind: str) -> int:
        return sum(note.count for note in self.notes if note.kind == kind)


def values(wanted: Any) -> list[str]:
    """Of one column in a filter, which gives one or several."""
    return [*map(str, wanted)] if isinstance(wanted, list) else [str(wanted)]


def sentences(rows: Sequence[Row], account: Account) -> list[str]:
    n_subjects = rows[0].analysis.data.n_subjects + account.count("unrated")
    return [
        *_rows_of_the_file(account),
        _design(rows, n_subjects),
        *_changes(account),
        *_scale(rows),
        *_gaps(rows, n_subjects),
        *_subjects_used(rows, n_subjects),
    ]


def of_another_set(variables: Sequence[kc.Data], account: Account) -> str:
    """Of the ratings that these are compared with. Its merged labels are told with ours."""
    size = counted(variables[0].n_subjects + account.count("unrated"), "subject")
    if raters := _raters(variables):
        size += f" and {counted(len(raters), 'rater')}"
    told = " ".join([*_rows_of_the_file(account), *_changes(account._replace(merged={}))])
    return f"The other set of ratings had {size}." + f" ({told})" * bool(told)


def _rows_of_the_file(account: Account) -> Iterator[str]:
    """It speaks of rows, since one that is left out need not be a subject's."""
    filtered, skipped = account.count("filtered"), account.n_skipped
    wanted = (f"“{name}” was not {' or '.join(values(x))}" for name, x in account.where.items())
    reasons = {f"in which {' or '.join(wanted)}": filtered, "chosen by hand": skipped}
    if n_left_out := filtered + skipped:
        left_out = joined(f"{n:,} {reason}" for reason, n in reasons.items() if n)
        yield (
            f"Of the {account.n_rows:,} rows in the data file, {left_out} {_were(n_left_out)} "
            f"left out, and {account.n_rows - n_left_out:,} remained."
        )


def _raters(variables: Iterable[kc.Data]) -> set[str]:
    return {name for data in variables if isinstance(data, kc.Ratings) for name in data.raters}


def _design(rows: Sequence[Row], n_subjects: int) -> str:
    subjects = counted(n_subjects, "subject")
    if len(rows) > 1:
        subjects += f" on {len(rows)} variables"
    elif rows[0].analysis.named:
        subjects += f" for “{rows[0].variable}”"
    if raters := _raters(row.analysis.data for row in rows):
        return f"The study had {counted(len(raters), 'rater')}, who rated a sample of {subjects}."
    return (
        f"The study had {subjects}, with {rows[0].raters} ratings for each one that was rated, by "
        "raters who were not identified."
    )


def _changes(account: Account) -> Iterator[str]:
    if names := account.raters_left_out:
        yield f"Agreement between raters was measured without {_quoted(names)}."
    for noun, names in ("column", account.columns_left_out), ("sheet", account.sheets_left_out):
        if names:
            plural = "s" * (len(names) > 1)
            yield f"The {noun}{plural} {_quoted(names)} {_were(len(names))} not analysed."
    for note in account.notes:
        if note.kind in NOTES:
            yield NOTES[note.kind].format(
                names=_quoted(note.names),
                were=_were(note.count),
                entries=counted(note.count, "entry", "entries"),
                ratings=counted(note.count, "rating"),
            )
    collapsed = [
        joined(f"“{old}” into “{new}”" for old, new in pairs.items() if old != new)
        + f" in “{name}”" * bool(name)
        for name, pairs in account.merged.items()
    ]
    if collapsed:
        yield f"Categories were collapsed before the analysis: {'; '.join(collapsed)}."


def _scale(rows: Sequence[Row]) -> Iterator[str]:
    if len(rows) == 1:
        analysis, data = rows[0].analysis, rows[0].analysis.data
        categories = counted(len(data.scale), "category", "categories")
        uses = joined(f"{n:,.0f}" for n in data.margins.sum(axis=0))
        yield (
            f"The scale was treated as {analysis.level_of_measurement} and had {categories} "
            f"({listed(data.categories, kc.MAX_CATEGORIES)}), which received {uses} ratings."
        )


def _gaps(rows: Sequence[Row], n_subjects: int) -> Iterator[str]:
    """Where gaps are the design, as in a crowd, no rating is called missing."""
    variables = [row.analysis.data for row in rows if isinstance(row.analysis.data, kc.Ratings)]
    given = sum(data.margins.sum() for data in variables)
    possible = n_subjects * sum(data.n_raters for data in variables)
    if any(kc.recommend(data).coefficient is kc.krippendorff_alpha for data in variables):
        each = fixed(given / n_subjects / len(variables), 1)
        yield (
            f"Not every rater rated every subject: there were {given:,} ratings, or {each} for a "
            f"subject{' on one variable' * (len(variables) > 1)} on average."
        )
    elif gaps := possible - given:
        yield f"Of the {possible:,} possible ratings, {gaps:,} {_were(gaps)} missing."
    elif variables:
        yield "No rating was missing."


def _subjects_used(rows: Sequence[Row], n_subjects: int) -> Iterator[str]:
    sizes = {row.n_subjects for row in rows}
    if sizes == {n_subjects}:
        yield f"All {n_subjects:,} subjects were analysed."
        return
    if len(sizes) == 1:
        reasons = f"({_reasons(rows[0], n_subjects)})" if len(rows) == 1 else "on each variable"
        n = n_subjects - (left := sizes.pop())
        yield (
            f"Of the {n_subjects:,} subjects, {n:,} had too few ratings {reasons} and {_were(n)} "
            f"excluded, leaving {left:,}."
        )
    else:
        each = (
            f"{n:,} for “{row.variable}”, leaving {row.n_subjects:,}"
            for row in rows
            if (n := n_subjects - row.n_subjects)
        )
        yield f"Subjects with too few ratings were excluded ({'; '.join(each)})."
    pooling = [
        row.analysis for row in rows if row.analysis.method.coefficient in USE_SINGLE_RATINGS
    ]
    if any(1 in analysis.data.ratings_per_row for analysis in pooling):
        yield "Their single ratings still counted towards the expected agreement."


def _reasons(row: Row, n_subjects: int) -> str:
    f, m = row.analysis.data.frequencies, row.analysis.data.ratings_per_row
    reasons = {
        "with none": n_subjects - f @ (m > 0),
        "with only one": f @ (m == 1),
        "not rated by every rater": f @ (m > 1) - row.n_subjects,
    }
    return joined(f"{n:,} {reason}" for reason, n in reasons.items() if n)


def _quoted(names: Sequence[object]) -> str:
    rest = [f"{len(names) - MOST_LISTED:,} more"] if len(names) > MOST_LISTED else []
    return joined([*(f"“{name}”" for name in names[:MOST_LISTED]), *rest]) if names else ""


def _were(n: float) -> str:
    return "was" if n == 1 else "were"
