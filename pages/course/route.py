"""A route is a list of stops that Next and Back follow. A lesson's page is one, over its steps."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from pages.kit import settings
from pages.kit.settings import Choice, Guests, Setting, SettingValues, Text

from . import contents, example
from .contents import Link, Page
from .lesson import SUMMARY, Lesson, Step
from .shelf import TRYING
from .stage import FORMULAS

NONE: Mapping[Any, Any] = MappingProxyType({})
NAME = Text("name", "")
VIEW = Choice("view", "", {"": "The steps", "edit": "Their builder", "sheet": "Their run sheet"})
REVEALED = Choice("revealed", False, {False: "no", True: "yes"})  # this step's answer is on show


class _Steps(Setting[str]):
    """A lecture's. They are read before the page opens, so that a fault in them can be named."""

    def decode(self, text: str) -> str:
        return text


STEPS = _Steps("steps", "")


class Stop(NamedTuple):
    step: Step
    lesson: Lesson | None = None  # None for a step that only a route has
    settings: SettingValues = NONE  # they hold at this stop only
    tool: Link | None = None  # Next opens it, and it leads back
    section: str = ""  # of a paper
    note: str = ""  # what the paper says here, or what a lecturer does
    question: str = ""  # to discuss
    answer: str = ""

    @property
    def id(self) -> str:
        return f"{self.lesson.page.slug}.{self.step.id}" if self.lesson else self.step.id

    @property
    def name(self) -> str:
        return f"{self.lesson.page.topic}: {self.step.name}" if self.lesson else self.step.name

    @property
    def headed_note(self) -> str:
        return self.note and f"**{self.section or 'In class'}.** {self.note}"

    @property
    def caveat(self) -> str:
        """For a step that cannot use the visitor's own example."""
        return (uses := self.step.fixed_example) and f"This step uses {uses}."


@dataclass(frozen=True, eq=False)
class _StopId(Setting[str]):
    """A stop's id. A link may also give its number."""

    ids: Sequence[str] = ()

    def decode(self, text: str) -> str:
        numbers = [str(number + 1) for number in range(len(self.ids))]
        return text if text in self.ids else self.ids[numbers.index(text)]


@dataclass(frozen=True, eq=False)
class Route:
    page: Page
    stops: Mapping[str, Stop]  # by id
    before: Link  # where Back leads from the first stop
    after: Link  # and Next from the last

    @classmethod
    def through(cls, lesson: Lesson) -> "Route":
        pages = list(contents.PAGES.values())
        earlier, later = (pages[pages.index(lesson.page) + by] for by in (-1, 1))
        return cls(
            lesson.page,
            {id: Stop(step, lesson) for id, step in lesson.steps.items()},
            earlier.at(SUMMARY if earlier.slug in contents.LESSONS else ""),
            later.at("1" if later.slug in contents.LESSONS else ""),
        )

    @classmethod
    def named(cls, name: str, stops: Iterable[Stop], after: Page = contents.HOME) -> "Route":
        return cls(contents.ROUTES[name], _by_id(stops), contents.HOME.at(), after.at())

    @classmethod
    def of_lecture(cls, stops: Iterable[Stop]) -> "Route":
        return cls(contents.LECTURE, _by_id(stops), contents.HOME.at(), contents.HOME.at())

    def as_lecture(self) -> "Route":
        """Its lessons' steps and its tools, which are what a link can name."""
        return Route.of_lecture(stop for stop in self.stops.values() if stop.lesson or stop.tool)

    @property
    def lecture_ids(self) -> tuple[str, ...]:
        return tuple(stop.tool.page.slug if stop.tool else stop.id for stop in self.stops.values())

    def name_itself(self) -> None:
        """In the address, even if the rest of that was damaged."""
        NAME.set(self.page.slug if self.page.slug in contents.ROUTES else "")
        STEPS.set("-".join(self.lecture_ids) if self.is_lecture else "")

    def address(self) -> dict[str, str]:
        """Of its start, at /route. Ours need only their name. Any other takes today's settings."""
        if self.page.slug in contents.ROUTES:
            return {NAME.name: self.page.slug}
        lecture = self if self.is_lecture else self.as_lecture()
        names = settings.named(*lecture.settings)
        carried = {
            s: name for s, name in names.items() if s not in (STEPS, lecture.place, REVEALED)
        }
        return {STEPS.name: "-".join(self.lecture_ids)} | settings.address_of(carried)

    @property
    def is_lecture(self) -> bool:
        return self.page is contents.LECTURE

    @property
    def is_lesson(self) -> bool:
        return self.page.slug in contents.LESSONS

    @cached_property
    def ids(self) -> list[str]:
        return list(self.stops)

    @cached_property
    def place(self) -> Setting[str]:
        return _StopId("step", "", self.ids)

    @property
    def current(self) -> str:
        return self.place.value or self.ids[0]

    def neighbour(self, by: int) -> str | None:
        at = self.ids.index(self.current) + by
        return self.ids[at] if 0 <= at < len(self.ids) else None

    @cached_property
    def settings(self) -> tuple[Sequence[Setting[Any]], Guests]:
        """Those with bare names in the address, and those whose names carry their lesson."""
        lessons = {s.lesson.page.slug: s.lesson.settings for s in self.stops.values() if s.lesson}
        frame = TRYING, FORMULAS, self.place, REVEALED
        if self.is_lesson:
            return [*lessons[self.page.slug], *frame], {}
        pair = [s for s in example.SETTINGS if any(s in held for held in lessons.values())]
        guests = {slug: [s for s in held if s not in pair] for slug, held in lessons.items()}
        return [STEPS if self.is_lecture else NAME, *pair, *frame], guests


def _by_id(stops: Iterable[Stop]) -> dict[str, Stop]:
    """A step that comes again is numbered: `chance.kappa`, and then `chance.kappa.2`."""
    by_id, uses = {}, Counter[str]()
    for stop in stops:
        uses[stop.id] += 1
        by_id[stop.id if uses[stop.id] == 1 else f"{stop.id}.{uses[stop.id]}"] = stop
    return by_id
