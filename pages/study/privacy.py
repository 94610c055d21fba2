"""What Your data promises about a visitor's ratings, and what it takes to keep the promise."""

import streamlit as st

from pages.kit import internals

ERASED = (
    "It holds them in memory until you replace them or press “Forget it”, or for about two minutes "
    "after you close this tab."
)
NOT_ERASED = (
    "With the version of Streamlit that it runs, the app cannot be sure to erase them, so a copy "
    "may stay in its memory until it restarts."
)


def promise() -> str:
    return (
        "Your ratings go to the server that runs this app, where no other visitor can see them. "
        f"{ERASED if internals.can_erase() else NOT_ERASED} A large file passes through a "
        "temporary file on its way in. Nothing is saved or put in the address, unless you send a "
        "table to the lessons. For confidential data, run the app on your own computer."
    )


def erase_once_left() -> None:
    if not st.session_state.get("watched"):
        st.session_state["watched"] = internals.erase_session_once_left()
