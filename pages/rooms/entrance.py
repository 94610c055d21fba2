"""The way in: join a room, open one, or go back to one."""

import time

import streamlit as st

from pages.kit import browser, frame
from pages.kit.text import counted, listed, plain

from . import builder, hosting
from .membership import MAX_MEMBERS
from .records import LIFETIME_DAYS, Activity, Room, spelled
from .view import HOST, HOSTED, JOINED, ROOM, show_refusal, stored_text

KEEPING = (
    f"A room lasts {LIFETIME_DAYS} days, and only the browser that opened it can run it. A server "
    "such as Streamlit Community Cloud may wipe rooms at any restart, so download any ratings "
    "that you want to keep."
)


def show(secret: str | None, refusal: str = "") -> None:
    """`refusal` says why the code in the address did not let this visitor in."""
    frame.say(
        "Students join once, on their phones, and the room lasts the whole class. They rate the "
        "same items to find out how well they agree, and they vote on the lessons' predictions."
    )
    join, run = st.columns([2, 3], border=True)
    with join:
        st.header("Join a room", anchor=False)
        _join(refusal)
    with run, frame.explained():
        st.header("Run a room", anchor=False)
        _run(secret)


def _join(refusal: str) -> None:
    with st.form("join", border=False):
        st.text_input("The code on the screen", ROOM.value, max_chars=ROOM.LONGEST, key="code")
        if refusal:
            st.warning(plain(refusal))
        if st.form_submit_button("Join"):
            ROOM.set(st.session_state["code"])
            st.rerun()
    if (joined := stored_text(JOINED)) and not refusal:
        st.button(f"Join {plain(spelled(joined))} again", on_click=ROOM.set, args=[joined])
    st.caption("No account and no name. Your browser keeps a random token, so that you count once.")


def _run(secret: str | None) -> None:
    """Until the browser has sent its secret, everything shows but nothing can be opened."""
    show_refusal()
    with st.container():  # always here, so that the form below keeps its place
        for room, activities in hosting.hosted(secret or "").items():
            with st.container(gap="xsmall"):
                st.button(
                    f"Back to your room {spelled(room.code)}", on_click=_enter, args=[room.code]
                )
                st.caption(plain(_described(room, activities)))
    choice = builder.choose(secret or "", may_be_nothing=True)
    pressed = st.button("Open a room", icon=":material/groups:", disabled=not (secret and choice))
    if pressed and secret and choice:
        code = hosting.open_room(secret, choice.task, choice.pictures()).code
        choice.sent()
        browser.store(HOSTED, code)
        _enter(code)
        st.rerun()
    st.caption(f"{KEEPING} Up to {MAX_MEMBERS} phones can join.")


def _enter(code: str) -> None:
    ROOM.set("")
    HOST.set(code)
    browser.scroll_to_top()


def _described(room: Room, activities: list[Activity]) -> str:
    hours = int(time.time() - room.expires + LIFETIME_DAYS * 86_400) // 3600
    age = counted(hours // 24, "day") if hours >= 24 else counted(hours, "hour")
    held = [f"“{activity.task.question}”" for activity in activities if not activity.is_poll]
    if polls := sum(activity.is_poll for activity in activities):
        held.insert(0, counted(polls, "poll"))
    return (
        f"Opened {age if hours else 'less than an hour'} ago, and "
        f"{'ended' if room.ended else 'joined by ' + counted(room.members, 'phone')}. "
        f"It holds {listed(held, 3) or 'nothing yet'}."
    )
