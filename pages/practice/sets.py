"""A set of exercises: the same topics and number give everyone the same one."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pages.course import contents
from pages.kit.text import listed

from .exercises import BY_LESSON, Kind
from .exercises.dice import Dice
from .exercises.exercise import Exercise
from .questions import GivenAnswers, Question, Selection

SIZE = 8  # or fewer, if the topics have fewer kinds; or one for each topic, if that is more
LAST_NUMBER = 999_999


class SetName(NamedTuple):
    topics: tuple[str, ...]  # in the course's order
    number: int
    homework: bool = False  # drawn apart from Practice, whose key would otherwise answer it

    @property
    def key(self) -> str:
        return (
            f"{'homework' if self.homework else 'practice'} {self.number} {'-'.join(self.topics)}"
        )

    @property
    def title(self) -> str:
        titles = (contents.PAGES[topic].topic for topic in self.topics)
        topics = "Every lesson" if len(self.topics) == len(BY_LESSON) else listed(titles)
        return f"{topics}, set {self.number}"

    @classmethod
    def of(cls, key: str) -> "SetName":
        """Raises ValueError unless it is some set's key."""
        use, number, topics = key.split(" ")
        name = cls(in_order(topics.split("-")), int(number), use == "homework")
        if name.key != key or not name.topics or not 1 <= name.number <= LAST_NUMBER:
            raise ValueError(key)
        return name


def in_order(topics: Collection[str]) -> tuple[str, ...]:
    return tuple(topic for topic in BY_LESSON if topic in topics)


class Entry(NamedTuple):
    position: int
    kind: Kind
    exercise: Exercise

    def right(self, answers: GivenAnswers) -> int:
        """How many of its questions these answers get right."""
        answered = (question for question in self.exercise.questions if question in answers)
        return sum(question.mark(answers[question], answers).right for question in answered)

    def label(self, question: Question) -> str:
        """3b is the second question of the third exercise."""
        questions = self.exercise.questions
        return f"{self.position}{'abcd'[questions.index(question)] if len(questions) > 1 else ''}"


@dataclass(frozen=True)
class ExerciseSet:
    name: SetName
    entries: Sequence[Entry]
    questions: Sequence[Question]
    fingerprint: int  # of what decides the marks, so answers never meet other exercises

    def right(self, answers: GivenAnswers) -> int:
        return sum(entry.right(answers) for entry in self.entries)


def kinds(name: SetName) -> list[Kind]:
    """The topics take turns to give a kind of exercise, and no kind comes twice."""
    dice = Dice(name.key)
    hands = {topic: dice.shuffled(BY_LESSON[topic]) for topic in name.topics}
    taken: dict[Kind, str] = {}
    for topic in name.topics * SIZE:
        fresh = [kind for kind in hands[topic] if kind not in taken]
        if fresh and len(taken) < max(SIZE, len(hands)):
            taken[fresh[0]] = topic
    return [kind for t in name.topics for kind in BY_LESSON[t] if taken.get(kind) == t]


@lru_cache(maxsize=64)
def draw(name: SetName) -> ExerciseSet:
    entries = [Entry(i, kind, kind.drawn(name.key)) for i, kind in enumerate(kinds(name), 1)]
    questions = [question for entry in entries for question in entry.exercise.questions]
    essence = " ".join([*(entry.kind.id for entry in entries), *map(_essence, questions)])
    fingerprint = int.from_bytes(hashlib.sha256(essence.encode()).digest()[:4])
    return ExerciseSet(name, entries, questions, fingerprint)


def _essence(question: Question) -> str:
    answer = f"{question.answer + 1e-7:.4f}"  # off the halves, where floating point would decide
    options = question.options if isinstance(question, Selection) else ()
    return ",".join([answer, *(option.id for option in options)])
