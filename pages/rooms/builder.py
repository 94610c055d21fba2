"""The lecturer chooses what the class will rate: a built-in set, their own, or a copy."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from pages.kit import browser, internals, server
from pages.kit.controls import bound, bound_index
from pages.kit.session import remembered
from pages.kit.text import counted, plain

from . import hosting, pictures, tasks
from .database import RoomError
from .hosting import Host
from .records import spelled
from .tasks import MAX_CATEGORIES, MAX_ITEMS, MAX_LABEL, MAX_TEXT, Item, Task

SOURCES = {
    "faces": "Faces",
    "comments": "Comments",
    "words": "My own words",
    "pictures": "My own pictures",
    "copy": "A copy from my rooms",
    "nothing": "Nothing yet, only polls",
}
BUILT_IN = {"faces": tasks.FACES, "comments": tasks.COMMENTS}


class ChosenTask(NamedTuple):
    task: Task | None
    pictures: Callable[[], list[bytes]] = list  # fetched only when they are needed
    sent: Callable[[], None] = lambda: None  # to call once the items are in a room


@dataclass(eq=False)
class _Upload:
    file_name: str  # for this form only: a name may give the answer away, so it is never stored
    jpeg: bytes
    thumbnail: str
    key: str
    description: str = ""


@dataclass
class _OwnItems:
    """The lecturer's own items, which outlive a look at another choice or another page."""

    question: str = "Which category fits best?"
    categories: str = ""
    ordered: bool = False
    items: str = ""
    referenced: bool = False
    uploads: list[_Upload] = field(default_factory=list)
    references: dict[str, str] = field(default_factory=dict)  # a label for an item's key
    batch: int = 0
    refusals: list[str] = field(default_factory=list)
    sent: bool = False

    def binding(self, name: str) -> dict[str, Any]:
        return bound(f"draft-{name}", getattr(self, name), partial(setattr, self, name))


def _draft() -> _OwnItems:
    return remembered("draft", _OwnItems)


def guard_draft() -> None:
    """Only the session holds a draft, so a reload would lose it."""
    draft = _draft()
    if not draft.sent and (draft.uploads or draft.items or draft.categories):
        browser.warn_before_leaving()


def choose(secret: str, *, may_be_nothing: bool) -> ChosenTask | None:
    """None while there is nothing to send."""
    sources = [source for source in SOURCES if may_be_nothing or source != "nothing"]
    source = st.pills(
        "What will the class rate?",
        sources,
        default="faces",
        format_func=SOURCES.__getitem__,
        required=True,
        wrap=True,
        key=f"source-{may_be_nothing}",
        persist_state="session",
    )
    if source in BUILT_IN:
        st.caption(plain(described(BUILT_IN[source])))
        return ChosenTask(BUILT_IN[source])
    if source == "copy":
        return _copy(secret)
    if source == "nothing":
        st.caption("The phones will wait until you send them a prediction from a lesson.")
        return ChosenTask(None)
    if _draft().sent:
        _ask_before_showing()
        return None
    return _own(with_pictures=source == "pictures")


def _ask_before_showing() -> None:
    def start_afresh() -> None:
        st.session_state["draft"] = _OwnItems(batch=_draft().batch)

    st.caption(
        "Your last set is in a room. Its form shows the reference answers and the files' names, so "
        "do not edit it while the class can see the screen."
    )
    with st.container(horizontal=True):
        st.button("Start a new set", on_click=start_afresh)
        st.button("Edit the last set", on_click=setattr, args=(_draft(), "sent", False))


def described(task: Task) -> str:
    order = "in order" if task.ordered else "in no order"
    return (
        f"{counted(len(task.items), 'item')}. {task.question} The categories, {order}: "
        f"{', '.join(task.categories)}."
    )


def _copy(secret: str) -> ChosenTask:
    sets = {
        activity.id: (room.code, activity)
        for room, activities in hosting.hosted(secret).items()
        for activity in activities
        if not activity.is_poll
    }
    if not sets:
        raise RoomError("None of your open rooms has any items to copy.")
    labels = {
        id: f"{number}. Room {spelled(code)}: {described(activity.task)}"
        for number, (id, (code, activity)) in enumerate(sets.items(), start=1)
    }
    code, activity = sets[st.selectbox("Items to copy", list(sets), format_func=labels.__getitem__)]
    st.caption("The copy has the same items, pictures and reference answers, and no ratings.")
    return ChosenTask(activity.task, lambda: Host(code, secret).pictures(activity))


def _own(with_pictures: bool) -> ChosenTask:
    def lines(label: str, name: str) -> list[str]:
        st.text_area(label, **draft.binding(name))
        return [line.strip() for line in getattr(draft, name).splitlines() if line.strip()]

    draft = _draft()
    st.caption("This form is not saved until you send it, so do not reload the page.")
    st.text_input("The question", **draft.binding("question"))
    categories = lines(
        f"Categories, one on each line (up to {MAX_CATEGORIES}, of {MAX_LABEL} characters)",
        "categories",
    )
    st.checkbox("The categories are in order, from lowest to highest", **draft.binding("ordered"))
    if with_pictures:
        _take_uploads(draft)
        items = [_picture_item(draft, upload, categories) for upload in draft.uploads]
        jpegs = [upload.jpeg for upload in draft.uploads]
    else:
        texts = lines(
            f"Items, one on each line (up to {MAX_ITEMS}, of {MAX_TEXT} characters)", "items"
        )
        items, jpegs = [Item(text) for text in texts], []
        st.checkbox("I have reference answers", **draft.binding("referenced"))
        if draft.referenced and len(texts) <= MAX_ITEMS:
            references = {
                text: _reference(draft, text, plain(text), categories)
                for text in dict.fromkeys(texts)
            }
            items = [Item(text, reference=references[text]) for text in texts]
    task = Task(draft.question, tuple(items), tuple(categories), draft.ordered)
    return ChosenTask(task, lambda: jpegs, partial(setattr, draft, "sent", True))


def _reference(draft: _OwnItems, key: str, label: str, categories: list[str]) -> int | None:
    """Kept as a label, so that reordering the categories cannot change its meaning."""
    chosen = draft.references[key] if draft.references.get(key) in categories else ""
    store = partial(draft.references.__setitem__, key)
    keywords = bound_index(f"reference-{key}", ["", *categories], chosen, store)
    st.selectbox(label, format_func=lambda category: category or "No reference answer", **keywords)
    return categories.index(chosen) if chosen else None


def _take_uploads(draft: _OwnItems) -> None:
    files = st.file_uploader(
        f"Pictures (up to {MAX_ITEMS}, of {pictures.MAX_MEGAPIXELS} million pixels)",
        [extension for extensions in pictures.FORMATS.values() for extension in extensions],
        accept_multiple_files=True,
        max_upload_size=pictures.MAX_UPLOAD_MB,
        key=f"pictures-{draft.batch}",
    )
    if files:
        uploads: list[_Upload] = []
        refusals = []
        with server.turn("Preparing your pictures.") as progress:  # one unpacked picture at a time
            for done, file in enumerate(files):
                progress(done, len(files))
                try:
                    if len(draft.uploads) + len(uploads) >= MAX_ITEMS:
                        raise RoomError(
                            f"You already have {MAX_ITEMS} pictures, which is the limit."
                        )
                    jpeg = pictures.reencode(file.getvalue())
                    uploads.append(_Upload(file.name, jpeg, pictures.thumbnail(jpeg), file.file_id))
                except RoomError as error:
                    refusals.append(f"“{file.name}” was left out. {error}")
        draft.uploads += uploads
        draft.refusals, draft.batch = refusals, draft.batch + 1  # a new, empty uploader
        internals.free_uploads(files)
        st.rerun()
    for refusal in draft.refusals:
        st.warning(plain(refusal))
    st.caption(
        f"Each picture is shrunk to {pictures.MAX_SIDE:,} pixels and {pictures.MAX_KB} KB, and "
        "loses its file name and metadata. Anyone with the room's code can see it, so check that "
        "no patient's name is written in the picture itself."
    )


def _picture_item(draft: _OwnItems, upload: _Upload, categories: list[str]) -> Item:
    def remove() -> None:
        with suppress(ValueError):  # a double click
            draft.uploads.remove(upload)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.image(upload.thumbnail, width=70, alt=f"Your picture {upload.file_name}")
        st.text_input(
            f"{draft.uploads.index(upload) + 1}. {plain(upload.file_name)}",
            placeholder="Words to show with it, if any",
            max_chars=MAX_TEXT,
            **bound(
                f"description-{upload.key}",
                upload.description,
                lambda text: setattr(upload, "description", text),
            ),
        )
        reference = _reference(draft, upload.key, "Reference answer", categories)
        st.button("Remove", key=f"remove-{upload.key}", type="tertiary", on_click=remove)
    return Item(upload.description.strip(), reference=reference)
