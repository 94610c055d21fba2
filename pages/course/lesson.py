"""A lesson is a topic's steps. A step is one idea, and makes sense wherever a route puts it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypedDict, Unpack

from pages.kit.settings import Setting

from . import contents, paper
from .claim import Publication
from .prediction import Prediction

Body = Callable[[], str]  # draws a step, and returns the sentence that says what its number means
INVENTED, COHENS, MANAGERS = "an invented example", "Cohen's patients", "the paper's managers"
SUMMARY = "summary"  # the id of every lesson's last step


class Predict(NamedTuple):
    """What a step shows until its prediction is answered. None of it may hint at the answer."""

    title: str
    prediction: Callable[[], Prediction]
    picture: Callable[[], None]


class Step(NamedTuple):
    id: str  # progress and links know it by this, so it never changes
    name: str  # in the list of steps
    title: str
    body: Body
    predict: Predict | None = None
    shows: Sequence[Setting[Any]] = ()  # a link that carries these settings opens this step
    code: Sequence[Callable[..., object]] = ()
    minutes: int = 2
    uses: str | Callable[[], str] = ""  # what it shows, if that cannot be the visitor's own example

    @property
    def fixed_example(self) -> str:
        return self.uses() if callable(self.uses) else self.uses


class StepParts(TypedDict, total=False):
    """The fields of a Step that may be left out."""

    predict: Predict
    shows: Sequence[Setting[Any]]
    code: Sequence[Callable[..., object]]
    minutes: int
    uses: str | Callable[[], str]


class Lesson:
    def __init__(self, slug: str, *settings: Setting[Any]) -> None:
        self.page, self.settings = contents.LESSONS[slug], settings
        self.steps: dict[str, Step] = {}

    def step(self, name: str, title: str, **parts: Unpack[StepParts]) -> Callable[[Body], None]:
        """Add the decorated function as the next step. Its name is the step's id."""

        def add(body: Body) -> None:
            self.steps[body.__name__] = Step(body.__name__, name, title, body, **parts)

        return add

    def summary(
        self, title: str, *sources: Publication, **parts: Unpack[StepParts]
    ) -> Callable[[Body], None]:
        """The last step: a small recap, which returns the take-away. It credits its `sources`."""

        def add(recap: Body) -> None:
            def body() -> str:
                take_away = recap()
                if sources:
                    paper.in_one_line(sources)
                return f"**Take away.** {take_away}"

            self.steps[SUMMARY] = Step(SUMMARY, "Summary", title, body, **parts)

        return add
