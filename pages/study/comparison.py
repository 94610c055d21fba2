"""Did agreement improve? The visitor says what to compare: rounds, files or raters."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import streamlit as st

from kappa_core import reading
from pages.kit import frame, server
from pages.kit.controls import bound_default, bound_index
from pages.kit.text import listed, plain

from . import account, changes, choices, form, reference, reference_panel, spreadsheets, upload
from .account import Account, values
from .analysis import Analysis, n_entries
from .changes import Comparison, Contrast
from .source import Source

KINDS = {
    "rounds": "Two rounds in this file",
    "sheets": "This sheet and another",
    "files": "This file and another",
    "variables": "Variables that stand for two rounds",
    "raters": "Two raters, against a reference",
}
ROUNDS = "First round", "Second round"
DESIGNS = {True: "The same subjects, rated again", False: "Different subjects"}


def show(source: Source, analyses: Sequence[Analysis]) -> None:
    possible = {
        "rounds": bool(_other_rounds(source)),
        "sheets": bool(_other_sheets(source)),
        "files": True,
        "variables": len(analyses) > 1,
        "raters": len(source.study.raters) > 2,
    }
    kinds = [kind for kind in KINDS if possible[kind]]
    kind = _ask(source, "kind", st.radio, "What do you want to compare?", kinds, KINDS)
    ask = {
        "rounds": _rounds,
        "sheets": _sheets,
        "files": _files,
        "variables": _variables,
        "raters": _raters,
    }[kind]
    if (asked := ask(source, analyses)) != source.state.get("comparison"):
        source.state["comparison"] = asked  # an equal one stays, with what it has worked out
    if not (comparison := source.state.get("comparison")):
        return
    with server.working("Comparing.") as progress:
        found = comparison.differences(progress)
    changes.exhibit(comparison, found).show()
    make = partial(spreadsheets.differences, comparison, found)
    frame.download("These differences as CSV", make, "differences.csv")


def latest(source: Source, analyses: Sequence[Analysis]) -> Comparison | None:
    """For the report, even once its panel is closed, unless the plan or a choice has changed."""
    comparison = source.state.get("comparison")
    if comparison and not (
        {contrast.analysis for contrast in comparison.contrasts} <= set(analyses)
        and comparison.reference in ((), choices.reference(source))
    ):
        del source.state["comparison"]
    return source.state.get("comparison")


def _ask(
    source: Source,
    name: str,
    widget: Any,
    label: str,
    options: Sequence[Any],
    labels: dict[Any, str] | None = None,
    *,
    unanswered: bool = False,
) -> Any:
    """The answer outlives the widget, which goes whenever its panel is closed."""
    answers = choices.of(source).comparison
    value = answers.get(name)
    if value not in options:
        value = None if unanswered else options[0]
    store = partial(answers.__setitem__, name)
    keywords = bound_index(source.key(f"compare {name}"), options, value, store)
    shown = labels.__getitem__ if labels else str
    widget(label, format_func=shown, **keywords)
    return value


def _other_rounds(source: Source) -> dict[str, dict[str, Any]]:
    """Each other value of a column that the plan filters on, with the filter that selects it."""
    where = {**(source.plan.where or {})}
    return {
        f"{column} {value}": where | {column: value}
        for column, wanted in where.items()
        for value in _entries(source, column)
        if value not in values(wanted)
    }


def _entries(source: Source, column: str) -> list[str]:
    return source.keep(f"entries of {column}", None, partial(source.values, column))


def _rounds(source: Source, analyses: Sequence[Analysis]) -> Comparison | None:
    rounds, where = _other_rounds(source), source.plan.where or {}
    this = ", ".join(f"{column} {listed(values(wanted))}" for column, wanted in where.items())
    name = _ask(source, "round", st.selectbox, f"Compare {plain(this)} with", list(rounds))
    other = source.keep("other round", name, partial(source.variant, where=rounds[name]))
    with st.container():
        if not ((other.accepted and other.is_ready) or form.show(other)):
            return None
    column = next(column for column in where if where[column] != rounds[name][column])
    before = takewhile(lambda value: value not in values(where[column]), _entries(source, column))
    earlier = rounds[name][column] in before
    return _two_sources(source, analyses, other, (this, name), one_file=True, other_first=earlier)


def _other_sheets(source: Source) -> list[str]:
    return [name for note in source.study.notes if note.kind == "sheets" for name in note.names]


def _sheets(source: Source, analyses: Sequence[Analysis]) -> Comparison | None:
    name = _ask(source, "sheet", st.selectbox, "The other sheet", _other_sheets(source))
    other = source.keep(
        "other sheet",
        name,
        partial(Source, source.files, reading.Plan(sheet=[name]), left_out=source.left_out),
    )
    this = listed(source.draft.table.sheets if source.draft.table else [])
    return _two_sources(source, analyses, other, (this, name)) if form.show(other) else None


def _files(source: Source, analyses: Sequence[Analysis]) -> Comparison | None:
    def store(files: upload.Uploads) -> None:
        if last := source.state.pop("other file", None):
            last.forget()
        if files:
            source.state["other file"] = Source(files)

    if _too_large(source):
        return None
    upload.show("Drop the other file, or one for each of its raters", "other-file", store)
    if not (other := source.state.get("other file")):
        return None
    with st.container():  # the place of the progress bar
        if _too_large(other):
            store({})
            return None
    st.button(
        f"Forget {plain(listed(other.names, 3))}",
        on_click=partial(store, {}),
        icon=":material/delete:",
        type="tertiary",
    )
    names = listed(source.names, 2), listed(other.names, 2)
    return _two_sources(source, analyses, other, names) if form.show(other) else None


def _too_large(source: Source) -> bool:
    """Says so if it is. Two files are held at once, so each gets half of the limits of one."""
    most_bytes, most_ratings = reading.MAX_BYTES // 2, reading.MAX_RATINGS // 2
    if source.size <= most_bytes:
        draft = source.outcome.draft
        variables = draft.study.values() if draft and draft.study else []
        if sum(n_entries(data) for data in variables) <= most_ratings:
            return False
    st.warning(
        f"{plain(listed(source.names, 3))} is too large to compare with another file here. Each "
        f"of the two can hold up to {most_bytes // 2**20} MB and {most_ratings:,} ratings."
    )
    return True


def _two_sources(
    source: Source,
    analyses: Sequence[Analysis],
    other: Source,
    names: tuple[str, str],
    *,
    one_file: bool = False,
    other_first: bool = False,
) -> Comparison | None:
    """Two files may number different subjects alike, so there the visitor must say."""
    lone = len(analyses) == len(other.study) == 1
    theirs = {a: next(iter(other.study)) if lone else a.variable for a in analyses}
    if unmatched := [a.variable for a in analyses if theirs[a] not in other.study]:
        st.warning(plain(f"The other set of ratings has no variable called {listed(unmatched)}."))
    apart = choices.set_apart(source)
    matched = {
        analysis: choices.without(other, variable, apart)
        for analysis, variable in theirs.items()
        if variable in other.study
    }
    if not matched:
        return None
    left, right = st.columns(2)
    order = [1, 0] if other_first else [0, 1]
    alike = names[0] == names[1]
    labels = dict(enumerate(("The upload above", "This upload") if alike else map(plain, names)))
    first = _ask(source, other.key("first"), left.radio, "Which came first?", order, labels)
    question, sides = "Which subjects were rated?", (analyses[0].data, next(iter(matched.values())))
    likely = one_file and changes.share_subjects(*sides)
    options = [likely, not likely] if one_file else [True, False]
    paired = _ask(
        source,
        other.key("paired"),
        right.radio,
        question,
        options,
        DESIGNS,
        unanswered=not one_file,
    )
    if paired is None:
        return None
    if paired and not all(map(changes.names_its_subjects, sides)):
        st.warning(
            "To be paired, subjects need a name in both: row 7 of one may not be row 7 of the "
            "other. Add a column of names, or compare them as different subjects."
        )
        return None
    contrasts = []
    for analysis, data in matched.items():
        ours, others = _relabelled(source, analysis.variable), _relabelled(other, theirs[analysis])
        if clashing := _clashing(ours, others) | _clashing(others, ours):
            st.warning(
                f"The two sets of ratings treat {plain(listed(sorted(clashing)))} differently, so "
                "they have no scale in common. Under “Change how it is read”, make them alike."
            )
            return None
        pair = (data, analysis.data) if first else (analysis.data, data)
        contrasts.append(Contrast(analysis.variable, analysis, *pair, (*(ours | others).items(),)))
    earlier, later = ROUNDS if alike else (names[first], names[1 - first])
    left_out = other.keep("account", apart, partial(Account.of, other, apart))
    about = account.of_another_set([*matched.values()], left_out)
    return Comparison(earlier, later, tuple(contrasts), paired, about_the_other_set=about)


def _relabelled(source: Source, variable: str) -> dict[str, str | None]:
    """The labels that the visitor has merged into others, or taken for no rating."""
    plan = source.draft.plan
    missing, pairs = plan.part("missing", variable) or [], plan.part("merge", variable) or {}
    merged = {str(old): str(new) for old, new in pairs.items()}
    return merged | dict.fromkeys(map(str, missing))


def _clashing(ours: dict[str, str | None], others: dict[str, str | None]) -> set[str]:
    """The labels that one set changes, and that the other changes otherwise or merges into."""
    used = {*others, *others.values()}
    return {old for old, new in ours.items() if old in used and (old, new) not in others.items()}


def _variables(source: Source, analyses: Sequence[Analysis]) -> Comparison | None:
    by_name, answers = {a.variable: a for a in analyses}, choices.of(source).comparison
    sides = []
    for column, side in zip(st.columns(2), ("first", "second")):
        names = [name for name in answers.get(f"{side} variables", []) if name in by_name]
        store = partial(answers.__setitem__, f"{side} variables")
        keywords = bound_default(source.key(f"{side} variables"), list(by_name), names, store)
        column.multiselect(f"The variables of the {side} round", **keywords)
        sides.append([by_name[name] for name in names])
    if not sides[0] or len(sides[0]) != len(sides[1]):
        st.caption("Choose as many on each side. They are matched in the order of your choice.")
        return None
    contrasts = (
        Contrast(f"{first.variable} → {second.variable}", first, first.data, second.data)
        for first, second in zip(*sides)
    )
    return Comparison(*ROUNDS, tuple(contrasts), paired=True)


def _raters(source: Source, analyses: Sequence[Analysis]) -> Comparison | None:
    if not (standard := reference_panel.choose(source, "reference to compare with")):
        return None
    others = [name for name in source.study.raters if name not in standard]
    if len(others) < 2:
        st.caption("Two raters must stay outside the reference, so that they can be compared.")
        return None
    left, right = st.columns(2)
    first = _ask(source, "first rater", left.selectbox, "First rater", others)
    rest = [name for name in others if name != first]
    second = _ask(source, "second rater", right.selectbox, "Second rater", rest)
    with server.working("Finding the reference."):
        pairs = {a: a.part(reference.pairs, standard, (first, second)) for a in analyses}
    contrasts = tuple(
        Contrast(analysis.variable, analysis, found[first], found[second])
        for analysis, found in pairs.items()
        if first in found and second in found
    )
    if not contrasts:
        st.warning("These two raters and the reference share no variable.")
        return None
    return Comparison(first, second, contrasts, paired=True, reference=standard)
