"""The part of the form that lists what must be settled, and what is left out."""

from functools import partial

import streamlit as st

import kappa_core as kc
from kappa_core.reading import Doubt, Draft
from pages.kit.text import counted, plain

from .widgets import Form, choices_of

DOUBTS_SHOWN = 6


def show(form: Form, draft: Draft) -> None:
    def settle(doubts: list[Doubt], answer: int) -> None:
        form.source.amend(draft, [[*doubt.answers.values()][answer] for doubt in doubts])

    for doubt in draft.doubts[:DOUBTS_SHOWN]:
        st.warning(plain(doubt.text), icon=":material/help:")
        with st.container(horizontal=True):
            for n, answer in enumerate(doubt.answers):  # by its text, so no second press strays
                form.button(
                    plain(answer), partial(settle, [doubt], n), f"{n} {doubt.text}", wrap=True
                )
    if len(draft.doubts) > 1:
        with st.container(horizontal=True, vertical_alignment="center"):
            for label, n in ("Take the first answer to each", 0), ("Keep them all", -1):
                form.button(label, partial(settle, draft.doubts, n), f"{n} {form.source.revision}")
            if hidden := len(draft.doubts[DOUBTS_SHOWN:]):
                st.caption(f"These two buttons also settle {counted(hidden, 'more doubt')}.")


def notes(study: kc.Study) -> str:
    return "\n".join(f"- {plain(note)}" for note in study.notes)


def left_out(form: Form, draft: Draft, study: kc.Study) -> None:
    st.markdown(f"**What is left out or changed?**\n{notes(study) or 'Nothing.'}")
    for lone in draft.lone:
        with st.container(horizontal=True):
            _match_name(form, draft, study, lone.role, [*lone.raters])


def _match_name(form: Form, draft: Draft, study: kc.Study, role: str, lone: list[str]) -> None:
    """A name that only one rater has may be another rater's name for the same thing."""
    if not (old := form.browse(f"If one {role} has two names, count", choices_of(lone, "Choose"))):
        return
    data = next(iter(study.values()))
    incomplete = [name for name, uses in draft.labels.items() if not uses.any().all()]
    if role == "subject":
        incomplete = data.subjects[data.ratings_per_row < len(study.raters)][:1000].tolist()

    def store(new: str | None) -> None:
        form.source.amend(draft, [{"rename": {role: {old: new}}}])

    options = choices_of([name for name in incomplete if name != old], "Choose its other name")
    form.menu(f"as the {role}", options, None, store)
