"""A route's stops, one to a screen. Page Down and Page Up walk through them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from pages import scripts
from pages.charts import saving
from pages.kit import browser, controls, frame, settings
from pages.kit.session import on_sent, remembered
from pages.kit.settings import PRESENT, Arrival

from . import menu, progress, stage
from .contents import ROUTES, Link
from .predicting import Asked
from .prediction import Prediction
from .reference import with_definitions
from .route import REVEALED, Route, Stop
from .shelf import TRYING

Action = Callable[[], None]
# Told the step's prediction and whether it is revealed. Returns what sends it, if that is to come.
Poll = Callable[[Prediction | None, bool], Action | None]
STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


class _Move(NamedTuple):
    label: str
    action: Action | None


@dataclass
class _Memory:
    """What this tab last showed."""

    arrival: Arrival | None = None
    presenting: bool = False
    seen: object = None


def _memory() -> _Memory:
    return remembered("screen", _Memory)


def show(route: Route, poll: Poll) -> None:
    menu.open_steps(route)
    saving.start_script()
    st.html(f"<style>{STYLE}</style>")
    memory = _memory()
    if memory.arrival is not settings.arrival():
        _arrive(route, settings.arrival())
    elif memory.presenting != PRESENT.value:  # the projector hides what its owner answered
        REVEALED.set(False)
    memory.arrival, memory.presenting = settings.arrival(), PRESENT.value
    frame.fragment(partial(_screen, route, poll))


def _arrive(route: Route, arrival: Arrival) -> None:
    """Without a step, a link opens the one that shows most of its settings, hiding nothing."""
    linked = {s for s, name in settings.names().items() if name in arrival.linked}
    shown = {id: len(linked.intersection(stop.step.shows)) for id, stop in route.stops.items()}
    by_settings = route.is_lesson and route.place not in linked and any(shown.values())
    route.place.set(max(shown, key=shown.__getitem__) if by_settings else route.current)
    route.name_itself()
    REVEALED.set(by_settings or (REVEALED in linked and REVEALED.value))
    if TRYING not in linked:
        TRYING.set("")
    own = route.stops[route.current].settings
    settings.borrow({setting: arrival.values.get(setting, own[setting]) for setting in own})


def _go_to(route: Route, id: str) -> None:
    route.place.set(id)
    REVEALED.set(False)
    TRYING.set("")
    settings.borrow(route.stops[id].settings)
    browser.scroll_to_top()


def _screen(route: Route, poll: Poll) -> None:
    stop, script = route.stops[route.current], stage.new_script()
    _record_progress(route, stop)
    asked = Asked.of(stop.step.predict)
    hidden = asked if asked and asked.hidden else None
    with st.container(key="screen-presented" if PRESENT.value else "screen"):
        if len(route.ids) > 1 or not st.context.is_embedded:
            _list_of_steps(route)
        heading, prose = st.container(key="heading"), st.container(key="prose")
        send_poll = _class_row(route, stop, asked, poll)
        boards, meaning = st.container(key="stage"), st.container(key="meaning")
        with meaning, frame.explained():
            with boards:
                sentence = hidden.ask() if hidden else stop.step.body()
            if sentence:
                frame.meaning(with_definitions(sentence))
        with heading:
            _heading(hidden.predict.title if hidden else stop.step.title, script)
        if not PRESENT.value:
            with prose:
                _prose(route, stop, asked, script)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="moves"):
            saving.offer("stage", f"kappa-{stop.id.replace('.', '-')}")
            back, forward = _back(route, asked), _forward(route, hidden, send_poll, script)
            st.button("Back", "backward", on_click=back, type="tertiary", disabled=not back)
            st.button(
                f"**{forward.label}**",
                "forward",  # one key, so that a second press is not lost
                on_click=forward.action,
                icon=":material/arrow_forward:",
                icon_position="right",
                disabled=not forward.action,
            )


def _record_progress(route: Route, stop: Stop) -> None:
    """Once for each step, or two tabs would take the stored place from each other for ever."""
    here = _memory().arrival, route.current, browser.has_reported()
    if _memory().seen == here:
        return
    _memory().seen, lesson = here, stop.lesson
    progress.keep_place(route, route.current)
    if route.page.slug in ROUTES:
        progress.see(route.page, route.current, route.ids)
    if lesson:
        was_finished = progress.finished(lesson.page)
        progress.see(lesson.page, stop.step.id, lesson.steps)
        if progress.finished(lesson.page) != was_finished:
            st.rerun()  # for the menu's tick


def _list_of_steps(route: Route) -> None:
    ids = {
        f"{n} {stop.step.name if route.is_lesson else stop.name}": id
        for n, (id, stop) in enumerate(route.stops.items(), start=1)
    }
    number, key = route.ids.index(route.current) + 1, f"steps of {route.page.slug}"

    def jump(label: str | None) -> None:
        if label:
            _go_to(route, ids[label])

    with st.container(key="steps", gap=None):
        label = f"Step {number} of {len(ids)}"
        st.menu_button(label, list(ids), key=key, on_click=on_sent(key, jump), type="tertiary")
        st.html(f'<div class="way"><div style="width: {number / len(ids):.0%}"></div></div>')


def _heading(title: str, script: stage.Script) -> None:
    if (pending := script.pending) and (PRESENT.value or pending.label):
        title += f" ({pending.done + 1} of {pending.lines})"
    st.title(title, anchor=False)


def _class_row(route: Route, stop: Stop, asked: Asked | None, poll: Poll) -> Action | None:
    """What a class needs above the stage: the question to discuss, the answer, and the votes."""
    revealed = bool(asked and not asked.hidden)
    with st.container(horizontal=True, vertical_alignment="center", key="poll"), frame.explained():
        said = [f"**{stop.section}.**"] * bool(stop.section)
        if route.is_lecture and stop.caveat:
            said.append(stop.caveat)
        if stop.question and (revealed or not asked):
            said.append(f"**To discuss:** {stop.question}")
        if PRESENT.value and said:
            st.container(key="question").markdown(f":small[{' '.join(said)}]")
        if PRESENT.value and asked and revealed:
            st.markdown(f"The answer: **{asked.prediction.answer}**", width="content")
        return poll(asked.prediction if asked else None, revealed)
    return None  # it could not be marked


def _prose(route: Route, stop: Stop, asked: Asked | None, script: stage.Script) -> None:
    where = f"Lesson {route.page.title}" if route.is_lesson else route.page.title
    st.caption(f"{where}. {stop.caveat}" if stop.caveat else where)
    if asked and asked.hidden:
        st.markdown(with_definitions("\n\n".join(script.prose)))
        return
    cards = asked and asked.verdict, stop.headed_note
    quoted = (f"> {card}".replace("\n", "\n> ") for card in cards if card)
    discussion = [f"**To discuss:** {stop.question}"] * bool(stop.question)
    st.markdown(with_definitions("\n\n".join([*quoted, *script.prose, *discussion])))
    if stop.answer:
        st.expander("One answer", type="compact", key=f"answer {route.current}").write(stop.answer)
    for label, link in () if st.context.is_embedded else script.links.items():
        link.show(label)
    if stop.step.code:
        frame.source(*stop.step.code)
    if script.in_other_software and (panel := frame.folded("A script for R or Python")).open:
        with panel, frame.explained():
            scripts.show(script.in_other_software())


def _forward(
    route: Route, hidden: Asked | None, send_poll: Action | None, script: stage.Script
) -> _Move:
    """The button that a clicker presses."""
    if hidden and send_poll:
        return _Move("Poll", send_poll)
    if hidden:
        return _Move("Reveal" if PRESENT.value else "Show the answer", hidden.reveal)
    if script.pending and (PRESENT.value or script.pending.label):
        return _Move(script.pending.label or "Reveal", script.pending.reveal)
    if tool := route.stops[route.current].tool:
        return _Move(f"Open {tool.page.title}", partial(_open_tool, route, tool))
    if not (move := _move(route, 1)):
        return _Move("The end", None)
    label = "Skip this step" if script.pending else "Next step"
    if not route.neighbour(1):
        label = f"Next: {route.after.page.title}"
    return _Move("Next" if PRESENT.value else label, move)


def _open_tool(route: Route, tool: Link) -> None:
    progress.keep_place(route, route.neighbour(1) or route.current, tool=tool.page)
    controls.after_edits(tool.follow)()


def _back(route: Route, asked: Asked | None) -> Action | None:
    """On the projector, Back first hides an answer again."""
    return asked.hide if PRESENT.value and asked and REVEALED.value else _move(route, -1)


def _move(route: Route, by: int) -> Action | None:
    """In a frame on a course's page, the route's ends lead nowhere."""
    if id := route.neighbour(by):
        return partial(_go_to, route, id)
    if st.context.is_embedded:
        return None
    return controls.after_edits((route.after if by > 0 else route.before).follow)
