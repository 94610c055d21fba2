import streamlit as st

from pages.course import menu
from pages.kit import browser, frame
from pages.practice import hand_in, lecturer, player, sets, work
from pages.practice.lecturer import DRAW, LESSONS, Topics
from pages.practice.player import POSITION, SET, SHOW
from pages.practice.work import Work

FOR_LEARNING = "This homework is for learning. It is not proof against cheating."
TOPICS = Topics("topics", ())

menu.open_page("homework", "Homework", TOPICS, SET, POSITION, SHOW, LESSONS, DRAW)


def show_code(done: Work) -> None:
    if done.firsts:
        st.markdown(
            "**This is your hand-in code.** Copy all of it, and submit it wherever your course "
            "takes work. Nothing has been sent yet. If you answer more questions, hand in the new "
            "code. Keep a copy too: it brings your answers back if this browser forgets them.",
            width=760,
        )
        st.code(done.hand_in().code, None, wrap_lines=True, width=760)


def resume(name: sets.SetName) -> None:
    TOPICS.set(name.topics)
    SET.set(name.number)
    player.go_to(1)


def offer_to_restore() -> None:
    with st.expander("Bring my answers back from a hand-in code", width=760):
        with st.form("restore", border=False):
            typed = st.text_input("Your own hand-in code", autocomplete="off")
            pressed = st.form_submit_button("Bring them back")
        with frame.explained():
            if pressed:
                resume(work.restore(hand_in.read("".join(typed.split()))))
                st.rerun()


def do_homework() -> None:
    name = sets.SetName(sets.in_order(TOPICS.value), SET.value, homework=True)
    st.markdown(
        f"**{name.title}.** Your first answer to each question is the one that counts. At the end "
        "you get a code to hand in."
    )
    done = Work(sets.draw(name))
    player.places(done)
    with st.container():
        player.play(done, show_code)
    kept = (
        "Your answers are kept only in this browser, so finish on the same device."
        if browser.can_store()
        else "Copy your code from “Hand in” before you leave, or your answers will be lost."
    )
    st.caption(f"{kept} All the data are invented. {FOR_LEARNING}")
    offer_to_restore()
    st.button(
        "Other homework, and the lecturer's page", type="tertiary", on_click=TOPICS.set, args=[()]
    )


def entrance() -> None:
    st.markdown("**Students:** open the link that your lecturer gave you.")
    with st.container():
        for name in work.started(homework=True)[:12]:
            label = f"Go back to {name.title}: {player.standing(name)}"
            st.button(label, on_click=resume, args=[name])
        offer_to_restore()
    frame.heading(
        "1. Set it",
        "Each student works through your link, and ends with a short code to submit wherever your "
        f"course takes work. Nobody needs an account, and this site stores nothing. {FOR_LEARNING}",
    )
    with st.container():
        lecturer.set_homework()
    frame.heading(
        "2. Mark it",
        "A code holds the homework and the student's first attempts, so you need nothing else.",
    )
    lecturer.read_codes()


frame.fragment(lambda: do_homework() if TOPICS.value else entrance())
