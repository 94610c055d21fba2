"""Slow jobs that never end by themselves, for test_slow_work.py."""

import time

import streamlit as st

from pages.kit import server
from pages.kit.controls import bound_index

chosen = st.session_state.setdefault("chosen", {"size": st.query_params["size"]})


def job(progress):
    while chosen["size"] == "endless":
        time.sleep(0.01)
        progress(1, 2)
    return "Done."


@st.fragment
def fragment():
    if st.query_params["job"] == "simulation":
        done = server.simulate("Working.", job, object())
    else:
        with server.turn("Working.") as progress:
            done = job(progress)
    st.markdown(done)
    sizes, store = ["brief", "endless"], lambda size: chosen.update(size=size)
    st.radio("Size", **bound_index("size", sizes, chosen["size"], store))


fragment()
