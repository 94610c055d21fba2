"""The course's contents, in order."""

from typing import NamedTuple

import streamlit as st

from pages.kit.frame import FILES


class Page(NamedTuple):
    slug: str  # its address; or for what stands at /route, a name of its own
    topic: str
    summary: str = ""  # on the home page
    minutes: int = 0  # a rough guide: the sum of its steps' minutes
    number: int = 0  # a lesson's

    @property
    def file(self) -> str:
        return FILES.get(self.slug, FILES["route"])

    @property
    def title(self) -> str:
        return f"{self.number}. {self.topic}" if self.number else self.topic

    def at(self, step: str = "", **address: str) -> "Link":
        place = {"name": self.slug if self.slug in ROUTES else "", "step": step}
        return Link(self, {name: text for name, text in place.items() if text} | address)


class Link(NamedTuple):
    page: Page
    address: dict[str, str]

    def show(self, label: str, icon: str | None = ":material/arrow_forward:") -> None:
        st.page_link(self.page.file, label=label, icon=icon, query_params=self.address)

    def follow(self) -> None:
        st.switch_page(self.page.file, query_params=self.address)


HOME = Page("home", "Home")
COURSE = {
    "Two raters": [
        Page("chance", "Chance", "How much of their agreement is luck?", 15, number=1),
        Page("weights", "Weights", "Are some mix-ups worse than others?", 17, number=2),
        Page("paradoxes", "Paradoxes", "Can good raters get a poor kappa?", 12, number=3),
        Page("standard_errors", "Standard errors", "How sure can one study be?", 19, number=4),
        Page("correlation", "Correlation", "Is agreement the same as correlation?", 10, number=5),
        Page("validity", "Validity", "What if one rater is known to be right?", 12, number=6),
    ],
    "Many raters": [
        Page("fleiss", "Fleiss's kappa", "What is agreement among five raters?", 23, number=7),
        Page(
            "many_judges",
            "Many judges",
            "Why are there several kappas for one table?",
            16,
            number=8,
        ),
        Page("permutation", "Permutation tests", "Could shuffling agree as well?", 18, number=9),
        Page("choosing", "Choosing", "Which kappa suits your study?", 12, number=10),
    ],
}
TOOLS = [
    Page("your_data", "Your data", "Turn a spreadsheet of ratings into a report."),
    Page("plan_a_study", "Plan a study", "Find out how many subjects you need."),
    Page("practice", "Practice", "Do exercises that tell you where you slipped."),
    Page("homework", "Homework", "Set exercises as a link, and mark the codes that come back."),
    Page("rate_together", "Rate together", "Let a class vote and rate from their phones."),
    Page("paper_check", "Paper check", "See the papers' figures beside ours."),
]
_ROUTES = [
    Page("report", "Report a kappa", minutes=25),
    Page("short", "The short course", minutes=62),
    Page("class50", "A 50-minute class", minutes=50),
    Page("class90", "A 90-minute class", minutes=90),
    Page("cohen", "Cohen (1968)", minutes=33),
    Page("haley", "Haley & Osberg (1989)", minutes=25),
    Page("mielke", "Mielke, Berry & Johnston (2009)", minutes=34),
]
BUILDER = Page("route", "Make a lecture", "Pick your own steps, table and words, and get a link.")
LECTURE, RUN_SHEET = Page("lecture", "The lecture"), Page("run_sheet", "Run sheet")
PARTS = COURSE | {"Use it": [*TOOLS, BUILDER]}
LESSONS = {page.slug: page for part in COURSE.values() for page in part}
ROUTES = {page.slug: page for page in _ROUTES}
PAGES = {page.slug: page for page in (HOME, *LESSONS.values(), *TOOLS, BUILDER)}
