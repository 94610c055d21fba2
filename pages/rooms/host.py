"""The lecturer's screen, which is projected: invite, count, reveal, and list the rest."""

import math
import time
from functools import partial

import streamlit as st

from pages.course import contents, progress
from pages.kit import browser, frame
from pages.kit.text import counted, plain

from . import archive, builder, hosting, invitation, outcome, votes
from .entrance import KEEPING
from .hosting import Host
from .records import Activity, Room, spelled
from .view import HOST, HOSTED, button, show_refusal, stored_text


def show(host: Host) -> None:
    room, activities = host.look()  # refuses anyone but the host
    host = host._replace(code=room.code)
    sets = [activity for activity in activities if not activity.is_poll]
    showing = next((activity for activity in activities if activity.id == room.showing), None)
    with st.container():
        show_refusal()
        _follow_in_lessons(host, room)
        if room.ended:
            st.info("You have ended this class. You can still download what is in the room.")
            button("Start the class again", _start_again, host)
        elif showing and showing.revealed and not showing.is_poll:
            invitation.in_corner(room.code)
            outcome.show(host, showing)
        else:
            _invite(host, room, showing)
    st.divider()
    frame.heading("In this room")
    with st.container():
        for activity in sets:
            _set_of_items(host, activity, is_showing=activity is showing)
        if polls := [activity for activity in activities if activity.is_poll]:
            _polls(host, polls)
    _more_items(host, room)
    _ending(host, room)


def _follow_in_lessons(host: Host, room: Room) -> None:
    """A look at an old room must not take the live one off the lessons."""
    live = stored_text(HOSTED)
    if room.ended or live == room.code:
        return
    if not any(other.code == live and not other.ended for other in hosting.hosted(host.secret)):
        browser.store(HOSTED, room.code)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(f"The lessons send their polls to your other room, {spelled(live)}.")
        st.button("Send them to this room", on_click=browser.store, args=(HOSTED, room.code))


def _start_again(host: Host) -> None:
    host.show(None)
    browser.store(HOSTED, host.code)


def _invite(host: Host, room: Room, showing: Activity | None) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        invitation.in_words(host.code)
        if showing and not showing.is_poll:
            st.markdown(f"**Round {showing.round}.** {plain(showing.task.question)}")
            if showing.rule and showing.round == 2:
                frame.meaning(f"**The class's rule:** {plain(showing.rule)}")
            _count_raters(host, showing)
        else:
            frame.numbers({"Phones joined": str(room.members)})
            st.markdown(
                "The phones are showing your last poll." if showing else "The phones are waiting."
            )
            if back := progress.way_back_from("rate_together"):
                back.show("Carry on, and send the steps' predictions to the phones")
            else:
                contents.PAGES["chance"].at().show(
                    "Open a lesson, and send its predictions to the phones"
                )
    with right:
        invitation.as_square(host.code, 340)
    browser.rerun_after(2)


def _count_raters(host: Host, activity: Activity) -> None:
    turnout = host.turnout(activity)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for label, count in zip(("Joined", "Started", "Finished", "Ratings"), turnout):
            st.metric(label, f"{count:,}", width="content")
        button(
            "Close the round and reveal",
            host.reveal,
            activity,
            icon=":material/visibility:",
            disabled=turnout.started < 2,
        )
        if activity.round == 2:
            label = "Back to round 1's result"
            button(label, host.return_to_first_round, activity, type="tertiary")


def _set_of_items(host: Host, activity: Activity, is_showing: bool) -> None:
    state = "revealed" if activity.revealed else "open"
    with st.container(border=True):
        st.markdown(
            f"**{plain(activity.task.question)}** {counted(len(activity.task.items), 'item')}. "
            f"Round {activity.round} is {state}{', and on the phones' if is_showing else ''}."
        )
        with st.container(horizontal=True):
            if not is_showing:
                button("Go back to these", _go_back, host, activity, key=f"back-{activity.id}")
            for round in range(1, activity.round + 1):
                frame.download(
                    f"Round {round} as CSV",
                    partial(archive.ratings_sheet, host, activity, round),
                    archive.file_name(host, activity, round),
                    key=f"round {round} of {activity.id}",
                )
            with st.popover("Remove", key=f"removing-{activity.id}"):
                label = "Remove these items, with their ratings"
                button(label, host.remove, activity, key=f"remove-{activity.id}")


def _go_back(host: Host, activity: Activity) -> None:
    host.show(activity)
    browser.scroll_to_top()


def _polls(host: Host, polls: list[Activity]) -> None:
    with (panel := frame.folded("Polls from the lessons", "polls")):
        if panel.open:
            for poll in polls:
                st.markdown(plain(poll.task.question))
                if poll.revealed:
                    votes.show(host, poll)
                else:
                    st.caption("Its answer has not been revealed.")
            make = partial(votes.as_spreadsheet, host, polls)
            frame.download("Votes as CSV", make, f"{archive.stem(host)}-polls.csv")


def _more_items(host: Host, room: Room) -> None:
    # A new key folds it once the phones have moved on, since it may show reference answers.
    panel = frame.folded("Give the class items to rate", f"add-{room.showing}")
    with panel, frame.explained():
        if panel.open:
            choice = builder.choose(host.secret, may_be_nothing=False)
            if (
                choice
                and choice.task
                and st.button("Send these to the phones", icon=":material/send:")
            ):
                host.start(choice.task, choice.pictures())
                choice.sent()
                browser.scroll_to_top()
                st.rerun()


def _ending(host: Host, room: Room) -> None:
    with st.container(horizontal=True):
        make = partial(archive.whole_room, host)
        frame.download("Download the whole room", make, f"{archive.stem(host)}.zip")
        button("End the class", _end, host, disabled=bool(room.ended))
        with st.popover("Delete this room"):
            button("Delete it, with all its ratings and pictures", _delete, host)
    days = math.ceil((room.expires - time.time()) / 86_400)
    st.caption(
        "Ending the class tells the phones, takes the room off your lessons and keeps all that is "
        f"in it. {KEEPING} This one has {counted(days, 'day')} left."
    )


def _end(host: Host) -> None:
    host.end()
    _leave(host)


def _delete(host: Host) -> None:
    host.delete()
    _leave(host)


def _leave(host: Host) -> None:
    if stored_text(HOSTED) == host.code:
        browser.store(HOSTED, None)
    browser.scroll_to_top()
    HOST.set("")
