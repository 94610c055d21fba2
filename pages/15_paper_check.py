from collections import Counter
from collections.abc import Iterable

import streamlit as st

from pages.course import contents, menu, paper
from pages.course.claim import Publication, Status
from pages.course.claims import CLAIMS
from pages.course.reference import with_definitions
from pages.kit import frame

menu.open_page("paper_check", "Do we get the papers' numbers?")
frame.fragment(lambda: None)  # nothing here can change, but the menu needs the stored progress
frame.say(
    with_definitions(
        "Here is every published figure that this app uses, beside the same figure computed now "
        "from the published data. A figure is **reproduced** if ours rounds to the printed digits. "
        "We read Cohen's figures in the account of [Kelley]."
    )
)
status = {claim: paper.checked(claim)[1] for claim in CLAIMS.values()}
tally = Counter(status.values())
frame.numbers({f"{paper.MARKS[s]} {paper.VERDICTS[s]}": str(tally[s]) for s in Status})

with st.expander("The figures that are not reproduced to the digit, and why"):
    paper.comparison([c for c in status if status[c] != Status.MATCHES], name_source=True)


def show_figures(sources: Iterable[Publication]) -> None:
    for source in sources:
        frame.heading(source.citation)
        st.caption(f"Read in {source.read_in}.")
        paper.comparison(paper.claims_of([source]), name_source=False)


routes = [contents.ROUTES[name] for name in paper.PAPERS]
*tabs, others = st.tabs([*(route.title for route in routes), "Other sources"])
for tab, route in zip(tabs, routes):
    with tab:
        route.at("1").show("Go through this paper, part by part")
        show_figures(paper.PAPERS[route.slug])
with others:
    shown = [source for sources in paper.PAPERS.values() for source in sources]
    show_figures(dict.fromkeys(claim.source for claim in status if claim.source not in shown))
