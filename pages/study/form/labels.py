"""The part of the form that lists each variable's labels, and says what each counts as."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

import kappa_core as kc
from kappa_core.reading import Draft, Plan, Relabelling
from pages.kit.text import listed, plain

from ..source import Source
from . import pictures
from .widgets import MOST_OFFERED, choices_of, menu, several, tick

VARIABLES_SHOWN, LABELS_SHOWN = 12, 30
NO_RATING = ""
SEPARATORS = {None: "No", "": "No, keep each cell whole", " ": "Yes, with spaces between them"}
SEPARATORS |= {mark: f"Yes, with {mark} between them" for mark in ";,|+/"}


def show(source: Source, draft: Draft) -> None:
    names = [*draft.labels]
    variable = source.state.get("variable")
    variable = variable if variable in draft.labels else names[0]
    marked = [doubt.variable for doubt in draft.doubts if doubt.variable]
    first = {*[*dict.fromkeys([variable, *marked, *names])][:VARIABLES_SHOWN]}
    st.markdown("**Check the labels.** This is how often each rater used each label.")
    st.html(pictures.shelf((_uses(draft, x) for x in names if x in first), "Labels by rater"))
    panel = st.expander(
        "Merge labels, put them in order, or call one missing",
        on_change="rerun",
        key=source.key("labels"),
    )
    if not panel.open:
        return
    with panel, st.container(horizontal=True, vertical_alignment="bottom"):
        if len(names) > 1:
            options = {name: name for name in names}
            menu(
                source,
                "Variable to change",
                options,
                variable,
                partial(source.state.__setitem__, "variable"),
            )
        if not draft.plan.is_tallied:
            store = partial(_split, source, draft, variable)
            menu(
                source,
                "Can one cell hold several labels?",
                SEPARATORS,
                draft.plan.part("split", variable),
                store,
            )
    with panel:
        _for_every_variable(source, draft)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _count_as(source, draft, variable)
        if draft.study and variable in draft.study:
            _order(source, draft, variable)


def _counted_as(draft: Draft, variable: str) -> dict[str, str]:
    """For each label, the commonest first, the spelling of its category."""
    uses = draft.labels[variable].sum(axis=1).sort_values(ascending=False, kind="stable")
    uses = uses.iloc[:MOST_OFFERED].to_dict()
    relabel = Relabelling(
        draft.amended([{"missing": {variable: draft.markers.get(variable, [])}}]), variable
    )
    usual = {
        label: label if relabel.apart([*group]) else next(iter(group))
        for group in relabel.groups(uses).values()
        for label in group
    }
    return {label: usual.get(relabel(label), NO_RATING) for label in uses}


def _uses(draft: Draft, variable: str) -> str:
    uses, counted_as = draft.labels[variable], _counted_as(draft, variable)
    uses = uses.loc[:, uses.any()]
    marked = {x for doubt in draft.doubts if doubt.variable == variable for x in doubt.labels}
    labels = sorted(counted_as, key=lambda label: label not in marked)[:LABELS_SHOWN]
    if draft.study and variable in draft.study:
        codes = {x: draft.study[variable].scale.code_of(counted_as[x]) for x in labels}
        labels.sort(
            key=lambda x: kc.MAX_CATEGORIES if codes[x] in (None, kc.MISSING) else codes[x] or 0
        )
    rows = [pictures.row(["Label", *uses.columns, ""], "th")]
    for label in labels:
        remark = {label: "", NO_RATING: "no rating"}.get(
            counted_as[label], f"counts as {counted_as[label]}"
        )
        cells = [
            label,
            *(f"{n:,}" for n in uses.loc[label]),
            "to settle" if label in marked else remark,
        ]
        rows.append(pictures.row(cells, kind="marked" * (label in marked)))
    if rest := len(uses) - len(labels):
        rows.append(pictures.row([f"and {rest:,} more"]))
    return pictures.table(rows, variable * (len(draft.labels) > 1))


def _for_every_variable(source: Source, draft: Draft) -> None:
    if len(draft.labels) > 1:
        label, store = (
            "Make the same change in every variable that has these labels",
            partial(source.state.__setitem__, "every"),
        )
        tick(source, label, source.state.get("every", False), store)


def _edit(
    source: Source, draft: Draft, variables: list[str], **edits: Callable[[Any], Any]
) -> None:
    """Each edit takes what its keyword says about a variable, or None, and returns the same."""
    plan, changed = Plan(**source.keywords), {}
    for keyword, edit in edits.items():
        parts = {name: plan.part(keyword, name) for name in draft.labels}
        parts |= {name: edit(parts[name]) for name in variables}
        changed[keyword] = {name: x for name, x in parts.items() if x or x == ""} or None
    source.change(**changed)


def _reach(source: Source, variable: str, alike: list[str]) -> list[str]:
    return [*{variable, *alike}] if source.state.get("every") else [variable]


def _split(source: Source, draft: Draft, variable: str, separator: str | None) -> None:
    variables = _reach(source, variable, [*draft.labels])
    _edit(source, draft, variables, split=lambda _: separator, categories=lambda _: None)


def _count_as(source: Source, draft: Draft, variable: str) -> None:
    counted_as = _counted_as(draft, variable)
    label = source.state.get("label")
    label = label if label in counted_as else None
    menu(
        source,
        "Count this label",
        choices_of([*counted_as], "Choose a label"),
        label,
        partial(source.state.__setitem__, "label"),
    )
    if label is None:
        return

    def store(new: str) -> None:
        def without(labels: list[kc.Label] | None) -> list[kc.Label]:
            return [x for x in labels or [] if str(x) != label]

        # A spelling is a category of its own only if the one that it counted as is named too.
        own = [*dict.fromkeys(filter(None, [label, counted_as[label]]))] * (new == label)
        merged = {} if new in (label, NO_RATING) else {label: new}
        _edit(
            source,
            draft,
            _reach(
                source, variable, [x for x, uses in draft.labels.items() if label in uses.index]
            ),
            missing=lambda old: without(old) + [label] * (new == NO_RATING),
            keep=lambda old: without(old) + own,
            categories=without,
            merge=lambda old: (
                {x: merged.get(y, y) for x, y in (old or {}).items() if x != label} | merged
            ),
        )

    others = {x: f"“{x}”" for x in counted_as.values() if x not in (label, NO_RATING)}
    options = {label: "a category of its own", NO_RATING: "no rating"} | others
    menu(source, "as", options, counted_as[label], store, name=f"as {variable} {label}")


def ask_order(source: Source, variable: str) -> None:
    """For a result that needs an order."""
    draft = source.draft
    _for_every_variable(source, draft)
    _order(source, draft, variable)


def _order(source: Source, draft: Draft, variable: str) -> None:
    """The order holds as soon as every label has its place."""
    assert draft.study
    used = {
        name: {str(x) for x, n in zip(data.categories, data.margins.sum(axis=0)) if n}
        for name, data in draft.study.items()
    }
    data, so_far = draft.study[variable], source.state.setdefault("orders", {})
    labels = [*map(str, data.categories)]

    def store(chosen: list[str]) -> None:
        so_far[variable] = source.revision, chosen
        if used[variable] <= {*chosen}:
            alike = [name for name in draft.labels if name in used and used[name] <= {*chosen}]
            _edit(source, draft, _reach(source, variable, alike), categories=lambda _: chosen)

    revision, chosen = so_far.get(variable, (None, []))
    chosen = chosen if revision == source.revision else labels * data.scale.ordered
    label = "Pick the categories from lowest to highest. You can type in any that nobody used."
    more = {"placeholder": "Pick the lowest first", "width": "stretch", "accept_new_options": True}
    several(source, label, labels, chosen, store, name=f"order of {variable}", **more)
    if chosen and (lacking := [x for x in labels if x in used[variable] - {*chosen}]):
        st.caption(f"The new order holds once you have also placed {plain(listed(lacking))}.")
