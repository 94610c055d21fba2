"""What our routes are written with."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import streamlit as st

from pages.course import example, panel, paper, stage
from pages.course.claim import Claim
from pages.course.contents import Link
from pages.course.lesson import Lesson, Step
from pages.course.route import NONE, Route, Stop
from pages.kit.settings import SettingValues

COHENS_TABLE: SettingValues = {setting: setting.default for setting in example.SETTINGS}
FLEISSS_TABLE: SettingValues = {setting: setting.default for setting in panel.COUNT_SETTINGS}
MANAGERS: SettingValues = {setting: setting.default for setting in panel.RATING_SETTINGS}


def lesson(slug: str) -> Lesson:
    return import_module(f"pages.lessons.{slug}").lesson


def stop(id: str, settings: SettingValues = NONE, minutes: int = 0, **parts: Any) -> Stop:
    """At a lesson's step, such as `chance.kappa`."""
    slug, name = id.split(".")
    step = lesson(slug).steps[name]
    return Stop(step._replace(minutes=minutes or step.minutes), lesson(slug), settings, **parts)


def tool(id: str, title: str, link: Link, tasks: Sequence[str], minutes: int, **parts: Any) -> Stop:
    def body() -> str:
        listing = "\n".join(f"{'1. ' * (len(tasks) > 1)}{task}" for task in tasks)
        st.container(key="tasks").markdown(listing)
        stage.script().to_come = [listing]
        return (
            f"Press the blue button to open **{link.page.title}**. When you have finished there, "
            "press the blue button on that page to carry on."
        )

    return Stop(Step(id, link.page.title, title, body, minutes=minutes), tool=link, **parts)


def figures(id: str, name: str, title: str, claims: Sequence[Claim], **parts: Any) -> Stop:
    return Stop(Step(id, name, title, lambda: paper.side_by_side(claims)), **parts)


def seminar(name: str, title: str, known_from: str, stops: Sequence[Stop], ending: str) -> Route:
    """A paper's route: its outline, its sections with their formulas on show, and its figures."""

    def outline() -> str:
        sections = dict.fromkeys(stop.section for stop in stops if stop.section)
        st.container(key="outline").markdown("  \n".join(sections).replace(".", "\\."))
        stage.say(known_from)
        return "This route follows these parts in order, and ends with the printed figures."

    claims = paper.claims_of(paper.PAPERS[name])
    return Route.named(
        name,
        [
            Stop(Step("outline", "The paper", title, outline)),
            *(stop._replace(settings={**stop.settings, stage.FORMULAS: True}) for stop in stops),
            figures(
                paper.FIGURES,
                "Its figures",
                "The printed figures, beside ours",
                claims,
                section="The printed figures",
                note=ending,
            ),
        ],
    )
