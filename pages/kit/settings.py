"""Settings: values that outlive a change of page, and that the address can hold."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
import streamlit as st

from . import browser
from .session import remembered

T = TypeVar("T")
N = TypeVar("N", int, float)
MAX_ADDRESS_VALUE = 8000


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str  # in the address
    default: T
    shared: bool = field(default=False, kw_only=True)  # one value for every page that uses it
    # An example's settings are shared too. The browser keeps them, unless a link gives others.
    example: str = field(default="", kw_only=True)

    def decode(self, text: str) -> T:
        """Raises ValueError for anything that the page's own controls could not have set."""
        raise NotImplementedError

    def encode(self, value: T) -> str:
        return str(value)

    @property
    def key(self) -> str:
        return _state().key(self)

    @property
    def value(self) -> T:
        state = _state()
        if (key := state.key(self)) in state.borrowed:
            return state.borrowed[key]
        if key in state.values:
            return state.values[key]
        return self.stored if self.example else self.default

    @property
    def stored(self) -> T:
        """For an example's setting: the visitor's own value, whatever a link shows."""
        text, decoded = browser.stored(f"example/{self.key}"), _state().decoded
        if self.key not in decoded or decoded[self.key][0] != text:
            try:
                decoded[self.key] = text, _decoded(self, text)
            except (ValueError, TypeError, AttributeError):  # the browser may hold anything
                decoded[self.key] = text, self.default
        return decoded[self.key][1]

    def set(self, value: T) -> None:
        _state().borrowed.pop(self.key, None)
        if self.example:
            _state().values.pop(self.key, None)
            browser.store(f"example/{self.key}", self.encode(value))
        else:
            _state().values[self.key] = value


@dataclass(frozen=True, eq=False)
class Number(Setting[N]):
    low: float
    high: float
    step: float = 1  # 0 allows any number

    def decode(self, text: str) -> N:
        value = type(self.default)(text)
        if not self.allows(value):
            raise ValueError(text)
        return self.nearest(value)

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and abs(self.nearest(value) - value) < 1e-12

    def nearest(self, value: float) -> N:
        """The closest value that is in range and on a step."""
        value = min(max(value, self.low), self.high)
        if not self.step:
            return type(self.default)(value)
        steps = round((value - self.low) / self.step)
        return type(self.default)(round(self.low + steps * self.step, 9))

    def encode(self, value: float) -> str:
        return np.format_float_positional(value, trim="-")  # 1e-05 would hold a table's dash


@dataclass(frozen=True, eq=False)
class Choice(Setting[T]):
    labels: Mapping[T, str]

    def decode(self, text: str) -> T:
        options = list(self.labels)
        return options[[self.encode(option) for option in options].index(text)]

    def encode(self, value: T) -> str:
        return str(value).lower()


Rows = tuple[tuple[Any, ...], ...]


@dataclass(frozen=True, eq=False)
class Grid(Setting[Rows]):
    """A table, written 1-2_3-4 in the address: characters that no messenger escapes or cuts."""

    cell: Number | Choice[Any]
    heights: range
    widths: range | None = None  # None for a square

    def decode(self, text: str) -> Rows:
        rows = tuple(tuple(map(self.cell.decode, row.split("-"))) for row in text.split("_"))
        widths = {len(row) for row in rows}
        if len(rows) not in self.heights or len(widths) > 1:
            raise ValueError(text)
        if widths.pop() not in (self.widths or [len(rows)]):
            raise ValueError(text)
        return rows

    def encode(self, value: Rows) -> str:
        return "_".join("-".join(map(self.cell.encode, row)) for row in value)


@dataclass(frozen=True, eq=False)
class Text(Setting[str]):
    LONGEST = 40

    def decode(self, text: str) -> str:
        if len(text) > self.LONGEST:
            raise ValueError(text)
        return text


@dataclass(frozen=True, eq=False)
class Names(Setting[tuple[str, ...]]):
    """Names of categories. Any that are lacking are numbered."""

    def decode(self, text: str) -> tuple[str, ...]:
        return tuple(map(Text(self.name, "").decode, text.split("\t")))

    def encode(self, value: tuple[str, ...]) -> str:
        return "\t".join(value)

    @staticmethod
    def first(names: tuple[str, ...], count: int) -> tuple[str, ...]:
        return names[:count] + tuple(f"Category {i + 1}" for i in range(len(names), count))


PRESENT = Choice("present", False, {False: "off", True: "on"}, shared=True)


_PLACE = {"present", "name", "view", "step", "revealed"}  # with no more than these, a link is bare
_LECTURE = "steps"  # a link with these brings its own example, even from within the app
SettingValues = Mapping[Setting[Any], Any]
Guests = Mapping[str, Sequence[Setting[Any]]]  # other pages' settings, by those pages' addresses


@dataclass(frozen=True, eq=False)
class Arrival:
    """What the address asked for when the visitor came to this page."""

    linked: Set[str] = frozenset()  # the names that it gave values for
    values: SettingValues = field(
        default_factory=dict
    )  # those, and the defaults of what it omitted
    notice: str = ""  # for the visitor


@dataclass
class _State:
    """One tab's settings. Nothing here is shared between visitors."""

    page: str = ""
    settings: dict[Setting[Any], str] = field(default_factory=dict)  # with its name in the address
    owners: dict[Setting[Any], str] = field(default_factory=dict)  # of the guests among them
    arrival: Arrival = field(default_factory=Arrival)
    values: dict[str, Any] = field(default_factory=dict)
    borrowed: dict[str, Any] = field(default_factory=dict)  # see `borrow`
    decoded: dict[str, tuple[object, Any]] = field(default_factory=dict)  # from the browser's text
    written: dict[str, str] | None = None  # the address; None until the first run has ended

    def key(self, setting: Setting[Any]) -> str:
        owner = setting.example or self.owners.get(setting, self.page)
        return setting.name if setting.shared else f"{owner}-{setting.name}"


def _state() -> _State:
    return remembered("settings", _State)


def current_page() -> str:
    return _state().page


def arrival() -> Arrival:
    return _state().arrival


def names() -> Mapping[Setting[Any], str]:
    """This page's settings, each with its name in the address."""
    return _state().settings


def named(own: Sequence[Setting[Any]], guests: Guests) -> dict[Setting[Any], str]:
    """Each setting's name in an address. A guest's carries its page, as in `fleiss.raters`."""
    names: dict[Setting[Any], str] = {}
    for name, setting in _by_name(own, guests).items():
        names.setdefault(setting, name)
    return names


def _by_name(own: Sequence[Setting[Any]], guests: Guests) -> dict[str, Setting[Any]]:
    carried = {f"{owner}.{s.name}": s for owner, held in guests.items() for s in held}
    return {setting.name: setting for setting in own} | carried


def read_address(page: str, own: Sequence[Setting[Any]], guests: Guests) -> None:
    """On arriving at a page, and only then: from there on the address follows the settings."""
    state, known = _state(), _by_name(own, guests)
    from_outside, state.page, state.borrowed = not state.page, page, {}
    state.settings = named(own, guests)
    state.owners = {setting: owner for owner, held in guests.items() for setting in held}
    state.arrival = _asked_for(st.query_params.to_dict(), known)
    whole = from_outside or _LECTURE in state.arrival.linked
    for setting, value in state.arrival.values.items():
        # The browser's Back button brings an address that may be older than these.
        if whole or not (setting.example or setting.shared):
            state.values[state.key(setting)] = value


def _asked_for(address: dict[str, str], held: dict[str, Setting[Any]]) -> Arrival:
    """What a link omits takes its default."""
    known = held | {PRESENT.name: PRESENT}
    given = {name: text for name, text in address.items() if name in known}
    try:
        values = {known[name]: _decoded(known[name], text) for name, text in given.items()}
    except ValueError:
        return Arrival(notice="This address was damaged, so the page opens in its usual state.")
    if given.keys() - _PLACE:
        values = {setting: setting.default for setting in held.values()} | values
    ignored = "Part of this address was not understood, and was ignored."
    return Arrival(given.keys(), values, ignored if given != address else "")


def borrow(values: SettingValues) -> None:
    """Show these in place of the visitor's own, until they are set, replaced, or the page is left.

    The address holds them meanwhile, so what a reload brought back must not outlast them.
    """
    state = _state()
    state.borrowed = {state.key(setting): value for setting, value in values.items()}
    state.values = {
        key: value
        for key, value in state.values.items()
        if key not in state.borrowed or value != state.borrowed[key]
    }


def _decoded(setting: Setting[T], text: str) -> T:
    if len(text) > MAX_ADDRESS_VALUE:
        raise ValueError(setting.name)
    return setting.decode(text)


def let_go_of_link() -> None:
    """After a reload the address gives the visitor's own example, which other tabs may change."""
    state = _state()
    linked = [s for s in state.settings if s.example and state.key(s) in state.values]
    if browser.has_reported() and all(setting.value == setting.stored for setting in linked):
        for setting in linked:
            del state.values[setting.key]


def address_of(names: Mapping[Setting[Any], str]) -> dict[str, str]:
    """It always names the example's table, or whoever opens it would see their own."""
    table = next((setting for setting in names if setting.example), None)
    return {
        name: setting.encode(value)
        for setting, name in names.items()
        if (value := setting.value) != setting.default or setting is table
    }


def write_address() -> None:
    state = _state()
    address = address_of(state.settings | {PRESENT: PRESENT.name})
    if state.written is None:  # the saved example is not known yet, and page.js has not started
        browser.suggest_address(address)
    elif not address == state.written == st.query_params.to_dict():  # a rerun may bring an old one
        st.query_params.from_dict(address)
    state.written = address


def reset() -> None:
    """This page's own settings."""
    for setting in _state().settings:
        setting.set(setting.default)


def forget() -> None:
    """Every page's settings. What the browser keeps is not touched."""
    _state().values = {PRESENT.key: PRESENT.value}
