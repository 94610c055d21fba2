"""A visitor's files with all that is decided about them. They live in that visitor's session."""

import gc
import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

import streamlit as st

import kappa_core as kc
from kappa_core import reading
from kappa_core.reading import Plan
from pages.kit import server
from pages.kit.session import remembered
from pages.kit.settings import Choice

from . import privacy

T = TypeVar("T")
LARGE_BYTES = 100_000


class SampleFiles(NamedTuple):
    label: str
    files: tuple[str, ...]  # in data/examples
    plan: Plan = Plan()


EXAMPLES = {
    name: SampleFiles(text, (f"{name}.csv",)) for name, text in reading.LAYOUT_NAMES.items()
}
EXAMPLES["files"] = SampleFiles("A file or a sheet for each rater", ("Ada.csv", "Ben.csv"))
EXAMPLES["study"] = SampleFiles(
    "A whole study: eight variables, two rounds", ("study.csv",), Plan(where={"round": "1"})
)
EXAMPLE = Choice("example", "wide", {name: example.label for name, example in EXAMPLES.items()})
WAY = Choice(
    "from",
    "upload",
    {
        "upload": "Upload a file",
        "paste": "Paste",
        "table": "Type a table",
        "example": "Try an example",
        "class": "From a room",
    },
)


class Outcome(NamedTuple):
    """There is no draft if the files cannot be opened."""

    draft: reading.Draft | None
    refusal: kc.KappaError | None


class _Decided(NamedTuple):
    plan: Plan
    left_out: frozenset[str]
    is_edited: bool


@dataclass(eq=False)
class Source:
    files: dict[str, bytes]
    plan: Plan = field(default_factory=Plan)  # which a suggestion completes
    state: dict[str, Any] = field(default_factory=dict)  # what is chosen besides the plan
    accepted: bool = False
    left_out: frozenset[str] = frozenset()  # of the files
    is_edited: bool = False  # whether the plan is more than a suggestion
    earlier: list[_Decided] = field(default_factory=list)  # before each change
    revision: int = 0
    _opened: dict[object, reading.Sheets] = field(default_factory=dict)  # by files and encoding
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict)
    _held: dict[str, Callable[..., object]] = field(default_factory=dict)
    _token: str = field(default_factory=lambda: uuid4().hex)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in self.files if name not in self.left_out)

    @property
    def size(self) -> int:
        return sum(len(self.files[name]) for name in self.names)

    @property
    def outcome(self) -> Outcome:
        return self.keep("outcome", None, self._read)

    @property
    def is_ready(self) -> bool:
        draft = self.outcome.draft
        return bool(draft and draft.study and not draft.doubts)

    @property
    def draft(self) -> reading.Draft:
        """Of a source that is ready."""
        assert self.outcome.draft and self.is_ready
        return self.outcome.draft

    @property
    def study(self) -> kc.Study:
        assert self.draft.study
        return self.draft.study

    def key(self, name: str) -> str:
        """A widget's key that no other source has."""
        return f"{name}-{self._token}"

    def hold(self, name: str, callback: Callable[..., object]) -> Callable[..., None]:
        """A stand-in for a callback, since Streamlit never lets go of one or of what it holds."""
        self._held[name] = callback

        def call(*values: object) -> None:
            if name in self._held:
                self._held[name](*values)

        return call

    def keep(self, what: str, depends_on: object, make: Callable[[], T]) -> T:
        """Work something out once, until the plan or what it depends on changes."""
        if what not in self._kept or self._kept[what][0] != depends_on:
            self._kept[what] = depends_on, make()
        return self._kept[what][1]

    def values(self, column: str) -> list[str]:
        """The different entries of a column, filtered rows included."""
        draft = self.outcome.draft
        return draft.table.values_of(column, kc.MAX_CATEGORIES) if draft and draft.table else []

    def variant(self, **keywords: Any) -> "Source":
        """The same files under another plan, such as another round's."""
        opened = {**self._opened}
        return Source(
            self.files, replace(self.plan, **keywords), {}, True, self.left_out, _opened=opened
        )

    def change(self, **keywords: Any) -> None:
        """None takes a keyword back."""
        self.use(replace(self.plan, **keywords))

    def use(self, plan: Plan) -> None:
        self._decide(plan, self.left_out, is_edited=True)

    def amend(self, draft: reading.Draft, additions: list[dict[str, Any]]) -> None:
        """Add answers to the plan as it now is, which may have changed since `draft`."""
        self.use(draft.amended(additions, self.plan))

    def start_again(self, **keywords: Any) -> None:
        """From a new suggestion."""
        self._decide(replace(Plan(self.plan.encoding), **keywords), self.left_out)

    def last_plan(self, **keywords: Any) -> Plan | None:
        """The latest one for these files that had these keywords, so a way back loses no work."""
        plans = (x.plan for x in reversed(self.earlier) if x.left_out == self.left_out)
        return next((x for x in plans if x == replace(x, **keywords)), None)

    def use_file(self, name: str, wanted: bool) -> None:
        """The visitor's plan outlasts the removal of one file among several."""
        left_out = self.left_out - {name} if wanted else self.left_out | {name}
        lasts = self.is_edited and not wanted and len(self.files) - len(left_out) > 1
        self._decide(self.plan if lasts else Plan(self.plan.encoding), left_out, lasts)

    def undo(self, revision: int) -> None:
        """Only the change that made this revision, however often it is asked."""
        if self.earlier and revision == self.revision:
            self._follow(self.earlier.pop())

    def retype(self, files: dict[str, bytes], plan: Plan) -> None:
        """An edit to a typed table makes no new study, so its choices and their widgets stay."""
        self.files, self.earlier, self._opened, self.accepted = files, [], {}, True
        self._follow(_Decided(plan, frozenset(), False))

    def forget(self) -> None:
        """Emptied, since a widget's callback may hold on to it until the next run is over."""
        for key in [key for key in st.session_state if self._token in str(key)]:
            del st.session_state[key]
        self.files, self.plan, self.state, self.earlier = {}, Plan(), {}, []
        self._opened, self._kept, self._held = {}, {}, {}
        gc.collect()  # a library may have caught the ratings in a cycle, as a traceback does

    def _decide(self, plan: Plan, left_out: frozenset[str], is_edited: bool = False) -> None:
        if (plan, left_out) != (self.plan, self.left_out):
            self.earlier.append(_Decided(self.plan, self.left_out, self.is_edited))
            self._follow(_Decided(plan, left_out, is_edited))

    def _follow(self, decided: _Decided) -> None:
        self.plan, self.left_out, self.is_edited = decided
        self._kept, self.revision = {}, self.revision + 1

    def _read(self) -> Outcome:
        if self.size < LARGE_BYTES and not any(map(reading.packed_kind, self.files.values())):
            return self._draft()
        with server.turn("Reading your ratings."):
            server.return_memory()
            outcome = self._draft()
            server.return_memory()
        return outcome

    def _draft(self) -> Outcome:
        try:
            sheets = self._open()
        except kc.KappaError as error:
            error.__context__ = None  # like its traceback, it holds the reader's arrays
            return Outcome(None, error.with_traceback(None))
        plan = self.plan
        if not self.is_edited or (plan.columns if plan.is_tallied else plan.ratings) is None:
            self.plan = plan = reading.suggest(sheets, plan).plans[0]
        draft, self._held = reading.Draft(sheets, plan), {}
        return Outcome(draft, draft.refusal)

    def _open(self) -> reading.Sheets:
        key = self.names, self.plan.encoding
        if key not in self._opened:
            files = [io.BytesIO(self.files[name]) for name in self.names]
            for file, name in zip(files, self.names):
                file.name = name
            self._opened = {}
            self._opened = {key: reading.opened([*files], key[1])}
        return self._opened[key]


def sources() -> dict[str, Source]:
    """By way in, so that a look at an example or another page loses nothing."""
    return remembered("sources", dict)


def hold(way: str, source: Source | None) -> None:
    """Put a source in the place of the last one that came that way, which is forgotten."""
    last, private = sources().pop(way, None), way != "example"
    if last and private:
        last.forget()
    if source:
        sources()[way] = source
        if private:
            privacy.erase_once_left()


def hand_in(files: dict[str, bytes], plan: Plan, state: dict[str, Any] | None = None) -> None:
    """Make a room's ratings what Your data opens with `from=class`."""
    hold("class", Source(files, plan, dict(state or {}), accepted=True))
