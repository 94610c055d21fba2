"""The form as a whole, and the summary that takes its place once it is accepted."""

from functools import partial

import streamlit as st

import kappa_core as kc
from kappa_core.reading import LAYOUT_NAMES, Doubt, Draft, shorten
from pages.course import contents, example
from pages.kit.settings import Text
from pages.kit.text import counted, listed, plain

from ..source import EXAMPLES, Source
from . import columns, files, labels, pictures, rows
from .widgets import choices_of, menu

DOUBTS_SHOWN = 6


def show(source: Source) -> bool:
    """Returns whether the source has been read, and its visitor has accepted that reading."""
    with st.container():  # the place of the progress bar
        draft, refusal = source.outcome
    source.accepted &= source.is_ready
    with st.container(border=True):
        st.html(pictures.STYLE)
        if source.accepted:
            _summary(source)
            return True
        with st.container():
            files.show(source)
        if draft:
            with st.container():
                columns.show(source, draft)
            rows.show(source, draft)
            with st.container():
                _doubts(source, draft)
            with st.container():
                if draft.labels:
                    labels.show(source, draft)
            with st.container():
                if draft.study:
                    st.markdown(
                        f"**What is left out or changed?**\n{_notes(draft.study) or 'Nothing.'}"
                    )
                    _lone_names(source, draft)
        _foot(source, draft, refusal)
    return False


def _notes(study: kc.Study) -> str:
    return "\n".join(f"- {plain(note)}" for note in study.notes)


def _raters(study: kc.Study, most: int) -> str:
    names = listed((shorten(name, 24) for name in study.raters), most)
    return f"The raters are {names}." if names else ""


def _summary(source: Source) -> None:
    study = source.study
    first, facts = next(iter(study.values())), [_raters(study, 8)]
    if len(study) == 1:
        order = "in this order" if first.scale.ordered else "in no known order"
        facts.append(f"The categories, {order}: {listed(first.categories, 20)}.")
    by_rater = source.keywords.get("each_file") == "rater"
    layout = EXAMPLES["files"].label if by_rater else LAYOUT_NAMES[study.layout]
    st.markdown(f"**{study.size}.** {layout}. {plain(' '.join(facts))}\n{_notes(study)}")
    with st.container(horizontal=True):
        reopen = partial(setattr, source, "accepted", False)
        st.button(
            "Change how it is read", source.key("reopen"), on_click=reopen, icon=":material/edit:"
        )
        if study.layout == "table":
            _offer_to_lessons(source, first)


def _doubts(source: Source, draft: Draft) -> None:
    for doubt in draft.doubts[:DOUBTS_SHOWN]:
        place = f"In “{doubt.variable}”: " * bool(doubt.variable and len(draft.labels) > 1)
        st.warning(plain(place + doubt.text), icon=":material/help:")
        with st.container(horizontal=True):
            for n, answer in enumerate(doubt.answers):
                # The key goes by the doubt, so that a second press cannot reach the next one.
                key = source.key(f"answer {n} to {place}{doubt.text}")
                st.button(
                    plain(answer),
                    key,
                    on_click=_settle,
                    args=[source, draft, [doubt], n],
                    wrap=True,
                )
    if len(draft.doubts) > 1:
        hidden = max(len(draft.doubts) - DOUBTS_SHOWN, 0)
        with st.container(horizontal=True, vertical_alignment="center"):
            for label, n in ("Take the first answer to each", 0), ("Keep them all", -1):
                key = source.key(f"{label} {source.revision}")
                st.button(label, key, on_click=_settle, args=[source, draft, draft.doubts, n])
            if hidden:
                st.caption(f"These two buttons also settle {counted(hidden, 'more doubt')}.")


def _settle(source: Source, draft: Draft, doubts: list[Doubt], answer: int) -> None:
    source.amend(draft, [[*doubt.answers.values()][answer] for doubt in doubts])


def _lone_names(source: Source, draft: Draft) -> None:
    """A name that only one rater has may be another rater's name for the same thing."""
    for lone in draft.lone:
        state = f"lone {lone.role}"
        old = source.state.get(state) if source.state.get(state) in lone.raters else None

        def store(new: str | None, role: str = lone.role, old: str | None = old) -> None:
            if new:
                source.amend(draft, [{"rename": {role: {old: new}}}])

        with st.container(horizontal=True):
            options = choices_of([*lone.raters], "Choose a name")
            menu(
                source,
                f"If one {lone.role} has two names, count",
                options,
                old,
                partial(source.state.__setitem__, state),
            )
            if old:
                options = choices_of(
                    [x for x in _incomplete(draft, lone.role) if x != old], "Choose its other name"
                )
                menu(source, f"as the {lone.role}", options, None, store)


def _incomplete(draft: Draft, role: str) -> list[str]:
    """The subjects or variables that some rater lacks."""
    assert draft.study
    if role == "variable":
        return [name for name, uses in draft.labels.items() if not uses.any().all()]
    data = next(iter(draft.study.values()))
    return data.subjects[data.ratings_per_row < len(draft.study.raters)][:1000].tolist()


def _foot(source: Source, draft: Draft | None, refusal: kc.KappaError | None) -> None:
    with st.container(key=source.key("form-foot"), gap="xsmall"):
        with st.container():
            if isinstance(refusal, kc.Ambiguity):
                st.warning(plain(refusal.question), icon=":material/help:")
            elif refusal:
                st.warning(plain(refusal.plain), icon=":material/help:")
        if not draft:
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            accept = partial(setattr, source, "accepted", True)
            st.button(
                "Show the result",
                source.key("accept"),
                on_click=accept,
                type="primary",
                disabled=not source.is_ready,
            )
            undo = partial(source.undo, source.revision)
            st.button(
                "Undo",
                source.key(f"undo {source.revision}"),
                on_click=undo,
                icon=":material/undo:",
                disabled=not source.earlier,
            )
            st.markdown(_state(draft), width="stretch")


def _state(draft: Draft) -> str:
    if not (study := draft.study):
        return ""
    if draft.doubts:
        return f"**{study.size}.** First settle what is marked in yellow."
    unused = (counted(x.count, x.kind[:-1]) for x in study.notes if x.kind in ("columns", "sheets"))
    left_out = f" This leaves out {words}." if (words := " and ".join(unused)) else ""
    return f"**{study.size}.** {plain(_raters(study, 3))}{left_out}"


def _offer_to_lessons(source: Source, ratings: kc.Data) -> None:
    if not isinstance(ratings, kc.Ratings) or len(ratings.scale) not in example.SIZES:
        return
    if st.button("Use this table in the lessons", source.key("lessons"), icon=":material/school:"):
        names = tuple(str(name)[: Text.LONGEST] for name in ratings.categories)
        example.use(tuple(map(tuple, ratings.table().tolist())), names)
        st.switch_page(contents.PAGES["chance"].file, query_params={"step": "kappa"})
