"""The form's controls. Each shows a part of the plan, and hands a change to `store`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from pages.kit.controls import bound, bound_default, bound_index, labelled

from ..source import Source

T = TypeVar("T")
Store = Callable[[T], object]
MOST_OFFERED = 500  # in one menu
WIDTH = 310


@dataclass(frozen=True)
class Form:
    """A control goes by its label, unless it is given a name."""

    source: Source

    def menu(
        self, label: str, options: Mapping[T, str], value: T, store: Store[T], name: str = ""
    ) -> None:
        name = name or label
        value = value if value in options else next(iter(options))
        arguments = labelled(self.source.key(name), options, value, self.source.hold(name, store))
        st.selectbox(label, width=WIDTH, **bound_index(*arguments))

    def browse(self, label: str, options: Mapping[T, str]) -> T:
        """A menu that changes only what the form shows."""
        state = self.source.state
        value = state[label] if label in state and state[label] in options else next(iter(options))
        self.menu(label, options, value, lambda chosen: state.update({label: chosen}))
        return value

    def several(
        self,
        label: str,
        options: Sequence[str],
        values: list[str],
        store: Store[list[str]],
        name: str = "",
        **more: Any,
    ) -> None:
        name = name or label
        offered = [*dict.fromkeys([*options[:MOST_OFFERED], *values])]
        shown = bound_default(self.source.key(name), offered, values, self.source.hold(name, store))
        keywords: dict[str, Any] = {"placeholder": "None", "width": WIDTH, **shown, **more}
        st.multiselect(label, wrap=True, **keywords)

    def tick(self, label: str, value: bool, store: Store[bool], name: str = "") -> None:
        name = name or label
        st.checkbox(label, **bound(self.source.key(name), value, self.source.hold(name, store)))

    def button(self, label: str, act: Callable[[], object], name: str = "", **more: Any) -> None:
        name = name or label
        st.button(label, self.source.key(name), on_click=self.source.hold(name, act), **more)


def choices_of(names: Sequence[str], none: str) -> dict[str | None, str]:
    """A visitor's words are quoted, so that none can be taken for ours."""
    return {None: none} | {name: f"“{name}”" for name in names[:MOST_OFFERED]}
