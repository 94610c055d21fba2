"""The form as a whole, and the summary that takes its place once it is accepted."""

from functools import partial

import streamlit as st

import kappa_core as kc
from kappa_core.reading import LAYOUT_NAMES, Draft, shorten
from pages.course import contents, example
from pages.kit.settings import Text
from pages.kit.text import counted, listed, plain

from ..source import EXAMPLES, Source
from . import columns, doubts, files, labels, pictures, rows
from .widgets import Form

UNUSED = {"columns": "column", "sheets": "sheet"}  # what these kinds of note count


def show(source: Source) -> bool:
    """Returns whether the source has been read, and its visitor has accepted that reading."""
    with st.container():  # the place of the progress bar
        draft, refusal = source.outcome
    source.accepted &= source.is_ready
    form = Form(source)
    with st.container(border=True):
        st.html(pictures.STYLE)
        if source.accepted:
            _summary(form, source.study)
            return True
        files.show_files(form)
        if draft:
            _parts(form, draft)
        with st.container(key=source.key("form-foot"), gap="xsmall"):
            with st.container():
                _refusal(form, refusal)
            if draft:
                _foot(form, draft)
    return False


def _parts(form: Form, draft: Draft) -> None:
    """Each in a block of its own, so that a change in one does not redraw the next."""
    with st.container():
        files.show_sheets(form, draft.files)
    with st.container():
        columns.show(form, draft)
    rows.show(form, draft)
    with st.container():
        doubts.show(form, draft)
    with st.container():
        if draft.labels:
            labels.show(form, draft)
    with st.container():
        if draft.study:
            doubts.left_out(form, draft, draft.study)


def _refusal(form: Form, refusal: kc.KappaError | None) -> None:
    if refusal:
        st.warning(plain(refusal.plain), icon=":material/help:")
    if isinstance(refusal, kc.Ambiguity):  # about the alphabet
        with st.container(horizontal=True):
            for answer, keywords in refusal.answers.items():
                form.button(plain(answer), partial(form.source.start_again, **keywords))


def _foot(form: Form, draft: Draft) -> None:
    source, study = form.source, draft.study
    with st.container(horizontal=True, vertical_alignment="center"):
        accept = partial(setattr, source, "accepted", True)
        form.button("Show the result", accept, "accept", disabled=not source.is_ready)
        undo, name = partial(source.undo, source.revision), f"undo {source.revision}"
        form.button("Undo", undo, name, icon=":material/undo:", disabled=not source.earlier)
        if study:
            unused = (counted(x.count, UNUSED[x.kind]) for x in study.notes if x.kind in UNUSED)
            left_out = f"This leaves out {words}." if (words := " and ".join(unused)) else ""
            more = (
                "First settle what is marked in yellow."
                if draft.doubts
                else f"{_raters(study, 3)} {left_out}"
            )
            st.markdown(f"**{study.size}.** {plain(more)}", width="stretch")


def _raters(study: kc.Study, most: int) -> str:
    names = listed((shorten(name, 24) for name in study.raters), most)
    return f"The raters are {names}." if names else ""


def _summary(form: Form, study: kc.Study) -> None:
    source, first, facts = form.source, next(iter(study.values())), [_raters(study, 8)]
    if len(study) == 1:
        order = "in this order" if first.scale.ordered else "in no known order"
        facts.append(f"The categories, {order}: {listed(first.categories, 20)}.")
    by_rater = source.plan.each_file == "rater"
    layout = EXAMPLES["files"].label if by_rater else LAYOUT_NAMES[study.layout]
    st.markdown(f"**{study.size}.** {layout}. {plain(' '.join(facts))}\n{doubts.notes(study)}")
    with st.container(horizontal=True):
        reopen = partial(setattr, source, "accepted", False)
        form.button("Change how it is read", reopen, icon=":material/edit:")
        if study.layout == "table":
            _offer_to_lessons(source, first)


def _offer_to_lessons(source: Source, ratings: kc.Data) -> None:
    if not isinstance(ratings, kc.Ratings) or len(ratings.scale) not in example.SIZES:
        return
    if st.button("Use this table in the lessons", source.key("lessons"), icon=":material/school:"):
        names = tuple(str(name)[: Text.LONGEST] for name in ratings.categories)
        example.use(tuple(map(tuple, ratings.table().tolist())), names)
        st.switch_page(contents.PAGES["chance"].file, query_params={"step": "kappa"})
