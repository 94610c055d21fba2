"""A place to drop files. It hands them over at once, and keeps none."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from kappa_core import reading
from pages.kit import internals
from pages.kit.session import on_sent, remembered
from pages.kit.text import plain

Uploads = dict[str, bytes]
MOST_BYTES = reading.MAX_BYTES // 2**20 * 10**6  # the megabyte of Streamlit's uploader
_GUARD = Path(__file__).with_name("too_large.js").read_text(encoding="utf-8")


@dataclass
class _DropZone:
    drops: int = 0  # a new uploader after each, so that the last one lets go of its files
    refusal: str = ""


def show(label: str, key: str, store: Callable[[Uploads], object]) -> None:
    """`store` gets each drop's files, or none if they are too large."""
    place = remembered(f"upload:{key}", _DropZone)
    widget, guard, area = f"{key}-{place.drops}", f"{key}-guard", re.sub(r"\W", "-", f"{key}-area")

    def take(files: Uploads, refusal: str = "") -> None:
        place.drops, place.refusal = place.drops + 1, refusal
        store(files)

    def arrive(dropped: list[Any]) -> None:
        if dropped:
            take(joined({}, [(file.name, file.getvalue()) for file in dropped]))
            internals.free_uploads(dropped)

    def refuse(sent: dict[str, int]) -> None:
        if n_files := sent.get("refused"):
            take({}, reading.too_large(n_files).plain)

    with st.container(key=area, gap=None):
        st.file_uploader(
            label, accept_multiple_files=True, key=widget, on_change=on_sent(widget, arrive)
        )
        data = {"area": area, "most": MOST_BYTES}
        mount = st.components.v2.component("too_large", js=_GUARD)
        mount(key=guard, data=data, on_refused_change=on_sent(guard, refuse))
    if place.refusal:
        st.warning(plain(place.refusal), icon=":material/help:")


def joined(files: Uploads, more: list[tuple[str, bytes]]) -> Uploads:
    """Two raters' files may have one name."""
    files = dict(files)
    for name, content in more:
        path, number = Path(name), 1
        while name in files:
            name = f"{path.stem} ({(number := number + 1)}){path.suffix}"
        files[name] = content
    return files
