from collections import Counter

import streamlit as st

from pages.course import contents, menu, paper
from pages.course.claim import Source, Status
from pages.course.claims import CLAIMS
from pages.course.outlines import OUTLINES, Outline
from pages.kit import frame
from pages.kit.text import plain

menu.open_page("paper_check", "Do we get the papers' numbers?")
frame.fragment(lambda: None)  # nothing here can change, but the menu needs the stored progress
frame.say(
    "Here is every published figure that this app uses, beside the same figure computed now from "
    "the published data. A figure is **reproduced** if ours rounds to the printed digits. Each of "
    "the three papers also has an outline, with a link to the step that rebuilds each part."
)
status = {claim: paper.checked(claim)[1] for claim in CLAIMS.values()}
tally = Counter(status.values())
frame.numbers({f"{paper.MARKS[s]} {paper.VERDICTS[s]}": str(tally[s]) for s in Status})

with st.expander("The figures that are not reproduced to the digit, and why"):
    paper.comparison([c for c in status if status[c] != Status.MATCHES], name_source=True)


def show_outline(outline: Outline) -> None:
    frame.heading("What the paper says")
    st.markdown(outline.known_from, width=760)
    for heading, gist, lesson, step in outline.passages:
        with st.container(gap="xsmall", width=760):
            st.markdown(f"**{plain(heading)}.** {gist}")
            frame.link(lesson, f"See it in lesson {contents.PAGES[lesson].title}", step=step)
    if outline.cautions:
        cautions = "".join(f"\n- {caution}" for caution in outline.cautions)
        st.info(f"**If you read the paper, take care.**{cautions}", width=760)


def show_figures(source: Source, heading: str) -> None:
    frame.heading(heading)
    st.caption(f"Read in {source.read_in}.")
    paper.comparison([claim for claim in status if claim.source == source], name_source=False)


*tabs, others = st.tabs([*(outline.source.citation for outline in OUTLINES), "Other sources"])
for tab, outline in zip(tabs, OUTLINES):
    with tab:
        show_outline(outline)
        show_figures(outline.source, "Its figures")
with others:
    outlined = [outline.source for outline in OUTLINES]
    for source in dict.fromkeys(claim.source for claim in status if claim.source not in outlined):
        show_figures(source, source.citation)
