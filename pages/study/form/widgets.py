"""The form's controls. Each shows a part of the plan, and hands a change to `store`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from pages.kit.controls import bound, bound_default, bound_index, labelled

from ..source import Source

T = TypeVar("T")
MOST_OFFERED = 500  # in one menu
WIDTH = 310


def menu(
    source: Source,
    label: str,
    options: Mapping[T, str],
    value: T,
    store: Callable[[T], object],
    name: str = "",
) -> None:
    value = value if value in options else next(iter(options))
    st.selectbox(
        label,
        width=WIDTH,
        **bound_index(*labelled(source.key(name or label), options, value, store)),
    )


def several(
    source: Source,
    label: str,
    options: Sequence[str],
    values: Sequence[str],
    store: Callable[[list[str]], object],
    name: str = "",
    **more: Any,
) -> None:
    offered = [*dict.fromkeys([*options[:MOST_OFFERED], *values])]
    keywords = bound_default(source.key(name or label), offered, [*values], store)
    keywords |= {"placeholder": "None", "width": WIDTH} | more
    st.multiselect(label, wrap=True, **keywords)


def tick(
    source: Source, label: str, value: bool, store: Callable[[bool], object], name: str = ""
) -> None:
    st.checkbox(label, **bound(source.key(name or label), value, store))


def choices_of(names: Sequence[str], none: str) -> dict[str | None, str]:
    """A visitor's words are quoted, so that none can be taken for ours."""
    return {None: none} | {name: f"“{name}”" for name in names[:MOST_OFFERED]}
