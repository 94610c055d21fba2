"""How the files were read: the plan in a sentence and a few rows, or the question that is open."""

from functools import partial

import streamlit as st

import kappa_core as kc
from kappa_core.reading import LAYOUT_NAMES
from pages.course import contents, example
from pages.kit.settings import Text
from pages.kit.text import counted, listed, plain

from . import plan_columns, plan_labels, plan_rows, preview
from .plan_labels import ask_order
from .source import EXAMPLES, Source

__all__ = ["ask_order", "show"]
PARTS = {
    "Columns": plan_columns.show,
    "Rows": plan_rows.show,
    "Labels": plan_labels.show,
    "Sheets and alphabet": plan_rows.show_files,
}


def show(source: Source) -> bool:
    """Returns whether the source has been read."""
    with st.container():  # the place of the progress bar
        attempt, study, obstacle = source.outcome
    with st.container(border=True):
        with st.container():
            if study:
                st.markdown(_summary(study, attempt.plan.each_file))
            elif isinstance(obstacle, kc.Ambiguity):
                _ask(source, obstacle)
            elif obstacle:
                st.warning(plain(obstacle.plain), icon=":material/help:")
            if attempt.table:
                st.html(preview.first_rows(attempt, attempt.table))
            if study and study.notes:
                st.markdown("\n".join(f"- {plain(note)}" for note in study.notes))
        if source.sheets:
            _changes(source)
        with st.container(horizontal=True):
            if source.earlier:
                undo = partial(st.button, on_click=source.undo, key=source.key("undo"))
                undo("Undo my last answer", icon=":material/undo:", type="tertiary")
            if study and study.layout == "table":
                _offer_to_lessons(source, study[kc.Study.UNNAMED])
    return bool(study)


def _summary(study: kc.Study, each_file: str | None) -> str:
    first = next(iter(study.values()))
    named = (data.raters for data in study.values() if isinstance(data, kc.Ratings))
    raters = list(dict.fromkeys(name for names in named for name in names))
    sizes = [counted(len(raters), "rater") if raters else "Unnamed raters"]
    sizes += [counted(first.n_subjects, "subject"), counted(len(study), "variable")]
    facts = [f"The raters are {listed(raters, 8)}."] if raters else []
    if len(study) == 1:
        order = "in this order" if first.scale.ordered else "in no known order"
        facts.append(f"The categories, {order}: {listed(first.categories, 20)}.")
    layout = EXAMPLES["files"].label if each_file == "rater" else LAYOUT_NAMES[study.layout]
    return f"**{', '.join(sizes)}.** {layout}. {plain(' '.join(facts))}"


def _ask(source: Source, doubt: kc.Ambiguity) -> None:
    st.info(f"**One question.** {plain(doubt.question)}", icon=":material/help:")
    with st.container(horizontal=True):
        for i, (answer, keywords) in enumerate([*doubt.answers.items()][-30:]):
            # A second click on an answer must not reach the next question.
            key = source.key(f"answer {source.revision} {i}")
            st.button(plain(answer), key, on_click=partial(source.change, **keywords), wrap=True)


def _changes(source: Source) -> None:
    panel = st.expander("Change how it is read", on_change="rerun", key=source.key("changes"))
    if panel.open:
        tabs = panel.tabs([*PARTS], on_change="rerun", key=source.key("part"))
        for tab, show_part in zip(tabs, PARTS.values()):
            if tab.open:
                with tab:
                    show_part(source)


def _offer_to_lessons(source: Source, ratings: kc.Data) -> None:
    if not isinstance(ratings, kc.Ratings) or len(ratings.scale) not in example.SIZES:
        return
    if st.button("Use this table in the lessons", source.key("lessons"), icon=":material/school:"):
        names = tuple(str(name)[: Text.LONGEST] for name in ratings.categories)
        example.use(tuple(map(tuple, ratings.table().tolist())), names)
        st.switch_page(contents.PAGES["chance"].file, query_params={"step": "kappa"})
