"""The part of the form that lists each variable's labels, and says what each counts as."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

import kappa_core as kc
from kappa_core.reading import Draft, Relabelling
from pages.kit import frame
from pages.kit.text import listed, plain

from ..source import Source
from . import pictures
from .widgets import MOST_OFFERED, Form, choices_of

VARIABLES_SHOWN, LABELS_SHOWN = 12, 30
NO_RATING = ""
SEPARATORS = {None: "No", "": "No, keep each cell whole", " ": "Yes, with spaces between them"}
SEPARATORS |= {mark: f"Yes, with {mark} between them" for mark in ";,|+/"}
EVERY = "Make the same change in every variable that has these labels"


def show(form: Form, draft: Draft) -> None:
    names = [*draft.labels]
    st.markdown("**Check the labels.** This is how often each rater used each label.")
    tables, variable = st.empty(), names[0]
    title = "Merge labels, put them in order, or call one missing"
    if (panel := frame.folded(title, form.source.key("labels"))).open:
        with panel:
            if len(names) > 1:
                variable = form.browse("Variable to change", {name: name for name in names})
            _controls(form, draft, variable)
    marked = [doubt.variable for doubt in draft.doubts if doubt.variable]
    shown = [*dict.fromkeys([variable, *marked, *names])][:VARIABLES_SHOWN]
    tables.html(pictures.shelf((_uses(draft, x) for x in names if x in shown), "Labels by rater"))


def _controls(form: Form, draft: Draft, variable: str) -> None:
    def split(mark: str | None) -> None:
        _edit(form, draft, variable, draft.labels, split=lambda _: mark, categories=lambda _: None)

    _for_every_variable(form, draft)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _count_as(form, draft, variable)
    if draft.study and variable in draft.study:
        _order(form, draft, draft.study, variable)
    if not draft.plan.is_tallied:
        mark = draft.plan.part("split", variable)
        form.menu("Can one cell hold several labels?", SEPARATORS, mark, split)


def ask_order(source: Source, variable: str) -> None:
    """For a result that needs an order."""
    _for_every_variable(Form(source), source.draft)
    _order(Form(source), source.draft, source.study, variable)


def _counted_as(draft: Draft, variable: str) -> dict[str, str]:
    """For each label, the commonest first, the spelling of its category."""
    uses = draft.labels[variable].sum(axis=1).nlargest(MOST_OFFERED).to_dict()
    relabel = Relabelling(draft.amended([{"missing": draft.markers}]), variable)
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
        code_of = draft.study[variable].scale.code_of
        labels.sort(key=lambda x: (code_of(counted_as[x]) or 0) % kc.MAX_CATEGORIES)  # missing last
    rows = [pictures.row(["Label", *uses.columns], "th")]
    for label in labels:
        new = counted_as[label]
        remark = {label: "", NO_RATING: "no rating"}.get(new, f"counts as {new}")
        cells = (
            label,
            *(f"{n:,}" for n in uses.loc[label]),
            "to settle" if label in marked else remark,
        )
        rows.append(pictures.row(cells, kind="marked" * (label in marked)))
    if rest := len(uses) - len(labels):
        rows.append(pictures.row([f"and {rest:,} more"]))
    return pictures.table(rows, variable * (len(draft.labels) > 1))


def _for_every_variable(form: Form, draft: Draft) -> None:
    state = form.source.state
    if len(draft.labels) > 1:
        form.tick(EVERY, state.get(EVERY, False), lambda on: state.update({EVERY: on}))


def _edit(
    form: Form, draft: Draft, variable: str, alike: Iterable[str], **edits: Callable[[Any], Any]
) -> None:
    """Each edit takes what its keyword says about a variable, or None, and returns the same."""
    plan, changed = form.source.plan, {}
    reached = {variable, *alike} if form.source.state.get(EVERY) else {variable}
    for keyword, edit in edits.items():
        parts = {name: plan.part(keyword, name) for name in draft.labels}
        parts |= {name: edit(parts[name]) for name in reached}
        changed[keyword] = {name: x for name, x in parts.items() if x or x == ""} or None
    form.source.change(**changed)


def _count_as(form: Form, draft: Draft, variable: str) -> None:
    counted_as = _counted_as(draft, variable)
    if (
        label := form.browse("Count this label", choices_of([*counted_as], "Choose a label"))
    ) is None:
        return

    def without(labels: list[kc.Label] | None) -> list[kc.Label]:
        return [x for x in labels or [] if str(x) != label]

    def store(new: str) -> None:
        # A spelling is a category of its own only if the one that it counted as is named too.
        own = [*dict.fromkeys(filter(None, [label, counted_as[label]]))] * (new == label)
        merged = {} if new in (label, NO_RATING) else {label: new}
        edits: dict[str, Callable[[Any], Any]] = {
            "missing": lambda old: without(old) + [label] * (new == NO_RATING),
            "keep": lambda old: without(old) + own,
            "categories": without,
            "merge": lambda old: {x: merged.get(old[x], old[x]) for x in without(old)} | merged,
        }
        alike = (name for name, uses in draft.labels.items() if label in uses.index)
        _edit(form, draft, variable, alike, **edits)

    others = {x: f"“{x}”" for x in counted_as.values() if x not in (label, NO_RATING)}
    options = {label: "a category of its own", NO_RATING: "no rating"} | others
    form.menu("as", options, counted_as[label], store, f"{label} of {variable} as")


def _order(form: Form, draft: Draft, study: kc.Study, variable: str) -> None:
    """The order holds as soon as every label that was used has its place."""

    def lacking(name: str, chosen: list[str]) -> list[str]:
        uses = zip(map(str, study[name].categories), study[name].margins.sum(axis=0))
        return [label for label, n in uses if n and label not in chosen]

    def store(chosen: list[str]) -> None:
        source.state["order so far"] = (variable, source.revision), chosen
        if not lacking(variable, chosen):
            alike = (x for x in draft.labels if x in study and not lacking(x, chosen))
            _edit(form, draft, variable, alike, categories=lambda _: chosen)

    source, labels = form.source, [*map(str, study[variable].categories)]
    place, chosen = source.state.get("order so far", (None, []))
    if place != (variable, source.revision):
        chosen = labels * study[variable].scale.ordered
    label = "Pick the categories from lowest to highest. You can type in any that nobody used."
    more = {"placeholder": "Pick the lowest first", "width": "stretch", "accept_new_options": True}
    form.several(label, labels, chosen, store, f"order of {variable}", **more)
    if chosen and (rest := lacking(variable, chosen)):
        st.caption(f"The new order holds once you have also placed {plain(listed(rest))}.")
