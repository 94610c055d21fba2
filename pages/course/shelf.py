"""An example's ready-made tables and the visitor's own. Nothing that they type is overwritten."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import browser, controls
from pages.kit.session import on_sent
from pages.kit.settings import Setting, Text
from pages.kit.text import plain

from .words import edit_words

ExampleValues = tuple[Any, ...]  # one for each setting, and then for each of the words
SET_ASIDE = 5  # of the visitor's own tables, besides the one that they are using
KEYS = "example/", "own "  # how they begin, in the browser
TRYING = Text("try", "")  # a ready-made table that is on show in one step only


def _typed(values: ExampleValues) -> ExampleValues:
    """Tables, names, costs and words. A choice such as linear weights makes no other table."""
    return tuple(value for value in values if isinstance(value, tuple) and value)


def short_list(names: Sequence[str]) -> str:
    """Enough of some categories' names to know their table by, in a phone's menu."""
    whole = ", ".join(names)
    return whole if len(whole) <= 16 else f"{whole[:12].rstrip(', ')}…"


@dataclass(frozen=True, eq=False)
class Shelf:
    """Every change to an example's settings goes through here."""

    key: str  # where the browser keeps the tables that are set aside, as their settings' texts
    settings: Sequence[Setting[Any]]
    presets: Mapping[str, ExampleValues]
    describe: Callable[..., str]  # one of the visitor's own, from its values
    words: Sequence[Setting[Any]] = ()  # settings that a table loses unless it brings its own
    only_to_try: Collection[str] = ()  # presets on which no other step would work

    @property
    def current(self) -> ExampleValues:
        return tuple(setting.value for setting in self._all)

    def shown(self, *to_try: str) -> ExampleValues:
        """In a step that tells the visitor to try these presets."""
        return self.presets[TRYING.value] if TRYING.value in to_try else self.current

    def choose(self, values: ExampleValues) -> None:
        """Make this the example."""
        self._put(values, leaving=[self.current, self._stored])

    def change(self, setting: Setting[Any], value: Any) -> None:
        """A choice that belongs to the example, such as its weights."""
        self.choose(tuple(value if each is setting else each.value for each in self._all))

    def editor(
        self,
        shown: ExampleValues,
        adjust: Callable[[ExampleValues, ExampleValues], ExampleValues] = lambda _, after: after,
    ) -> Callable[..., None]:
        """What stores each edit of `shown`. Unless that is their own, it makes another table.

        `adjust` gets the values before and after the edit, and returns those to keep.
        """

        def store(*edited: Any) -> None:
            nonlocal shown
            before = self.current if self.current[0] == shown[0] else self._whole(shown)
            shown = adjust(before, (*edited, *before[len(edited) :]))
            self._put(
                shown, leaving=[] if _typed(before) == _typed(self._stored) else [self._stored]
            )

        return store

    def menu(self, *to_try: str) -> None:
        """A menu of buttons, since an edit changes which table is shown. See `controls.presets`."""
        labels = {name: name for name in self.presets if name not in self.only_to_try}
        labels |= {name: f"{name}, for this step only" for name in to_try}
        trials = {labels[name]: name for name in to_try}
        options = {label: self.presets[name] for name, label in labels.items()} | self._own()

        def load(label: str) -> None:
            if label in trials:
                TRYING.set(trials[label])
            else:
                self.choose(options[label])

        current = self._label(self.current, {**self.presets, **options})
        shown = labels[TRYING.value] if TRYING.value in to_try else current
        self._menu_button(f"Example: {shown}", options, load)

    def menu_with_words(self, *to_try: str) -> None:
        shown, size = self._whole(self.shown(*to_try)), len(self.settings)
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            self.menu(*to_try)
            edit_words(self.key, partial(self.editor(shown), *shown[:size]), *shown[size:])

    def buttons(self) -> None:
        """For a step that compares the presets."""
        own = self._own()
        options = {**self.presets, **own}

        def load(label: str) -> None:
            self.choose(options[label])

        with st.container(horizontal=True, gap="xsmall"):
            controls.presets(self.key, list(self.presets), self._label(self.current, options), load)
            if own:
                self._menu_button("Your own", own, load)

    def _menu_button(
        self, label: str, options: Mapping[str, ExampleValues], load: Callable[[str], None]
    ) -> None:
        """Its width does not follow its label, or an edit would move the controls beside it."""
        key, later = f"menu of {self.key}", controls.after_edits(load)

        def chosen(label: str | None) -> None:
            if label in options:
                later(label)

        st.menu_button(
            plain(label),
            list(options),
            key=key,
            on_click=on_sent(key, chosen),
            format_func=plain,
            wrap=False,
            width="stretch",
        )

    @property
    def _all(self) -> Sequence[Setting[Any]]:
        return *self.settings, *self.words

    def _whole(self, values: ExampleValues) -> ExampleValues:
        """Settings that are lacking stay as they are, and words that are lacking go."""
        lacking = (*self.current[: len(self.settings)], *(word.default for word in self.words))
        return *values, *lacking[len(values) :]

    @property
    def _stored(self) -> ExampleValues:
        return tuple(setting.stored for setting in self._all)

    def _label(self, values: ExampleValues, options: Mapping[str, ExampleValues]) -> str:
        return next(label for label, other in options.items() if _typed(other) == _typed(values))

    def _own(self) -> dict[str, ExampleValues]:
        labelled: dict[str, ExampleValues] = {}
        for values in self._without_presets([self.current, self._stored, *self._aside()]):
            label = description = f"Your own {self.describe(*values[: len(self.settings)])}"
            number = 1
            while label in labelled:
                label = f"{description}, no. {(number := number + 1)}"
            labelled[label] = values
        return labelled

    def _without_presets(
        self, tables: Sequence[ExampleValues], *others: ExampleValues
    ) -> list[ExampleValues]:
        seen, kept = {*map(_typed, [*self.presets.values(), *others])}, []
        for values in tables:
            if _typed(values) not in seen:
                seen.add(_typed(values))
                kept.append(values)
        return kept

    def _aside(self) -> list[ExampleValues]:
        tables, words = _read(self.key, self.settings), _read(f"{self.key} words", self.words)
        return [self._whole((*table, *words.get(n, ()))) for n, table in tables.items()]

    def _put(self, values: ExampleValues, leaving: Sequence[ExampleValues]) -> None:
        values, size = self._whole(values), len(self.settings)
        aside = self._without_presets([*leaving, *self._aside()], values)[:SET_ASIDE]
        _write(self.key, self.settings, [table[:size] for table in aside])
        _write(f"{self.key} words", self.words, [table[size:] for table in aside])
        for setting, value in zip(self._all, values):
            setting.set(value)
        TRYING.set("")


def _read(key: str, settings: Sequence[Setting[Any]]) -> dict[int, ExampleValues]:
    """Each table's values by its place in a flat list of texts."""
    texts, tables = browser.stored(key), {}
    defaults = tuple(setting.default for setting in settings)
    if isinstance(texts, list) and settings:
        for place, start in enumerate(range(0, len(texts), len(settings))):
            with suppress(ValueError):  # the browser may hold anything
                values = [s.decode(str(text)) for s, text in zip(settings, texts[start:])]
                tables[place] = (*values, *defaults[len(values) :])
    return tables


def _write(key: str, settings: Sequence[Setting[Any]], tables: Sequence[ExampleValues]) -> None:
    texts = [s.encode(value) for table in tables for s, value in zip(settings, table)]
    browser.store(key, texts if any(texts) else None)
