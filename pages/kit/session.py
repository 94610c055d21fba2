"""Values that the server keeps for one tab, until it is closed or reloaded."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

T = TypeVar("T")


def remembered(key: str, make: Callable[[], T]) -> T:
    """Made on first use."""
    try:
        return st.session_state[key]
    except KeyError:
        st.session_state[key] = value = make()
        return value
