"""A student's answers to a set, which their browser keeps with the rest of their progress."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from kappa_core import KappaError
from pages.kit import browser

from .hand_in import CHANGED, HandIn
from .questions import GivenAnswers, Question, possible
from .sets import Entry, ExerciseSet, SetName, draw

KEYS = _ANSWERS, _TICKET = "answers/", "ticket/"  # how they begin, in the browser


class Attempts(NamedTuple):
    first: float  # the one that counts
    latest: float


class Work:
    def __init__(self, exercises: ExerciseSet) -> None:
        self.set = exercises

    def _key(self, entry: Entry) -> str:
        return f"{_ANSWERS}{self.set.name.key}/{self.set.fingerprint:08x}/{entry.position}"

    def attempts(self, entry: Entry) -> dict[Question, Attempts]:
        """Its questions are answered in order, so these are its first few."""
        found = {}
        with suppress(TypeError, ValueError):  # the browser may hold anything
            for question, pair in zip(entry.exercise.questions, browser.stored(self._key(entry))):
                if not all(possible(question, value) for value in pair):
                    break
                found[question] = Attempts(*pair)
        return found

    def answer(self, entry: Entry, question: Question, value: float) -> None:
        attempts = self.attempts(entry)
        first = attempts[question].first if question in attempts else value
        if len(attempts) < entry.exercise.questions.index(question):
            return  # another tab has cleared the answers before it
        self._keep(entry, attempts | {question: Attempts(first, value)})
        if self.set.name.homework:
            browser.store(_TICKET + self.set.name.key, self._ticket() or 1 + secrets.randbits(31))

    def add(self, code: HandIn) -> None:
        """Add a hand-in code's first attempts. Any that this browser holds stay as they are."""
        firsts = dict(zip(self.set.questions, code.attempts))
        for entry in self.set.entries:
            attempts = self.attempts(entry)
            for question in entry.exercise.questions[len(attempts) :]:
                if (first := firsts[question]) is None:
                    break
                attempts[question] = Attempts(first, first)
            self._keep(entry, attempts)
        browser.store(_TICKET + self.set.name.key, code.ticket)

    def _keep(self, entry: Entry, attempts: dict[Question, Attempts]) -> None:
        browser.store(self._key(entry), [list(pair) for pair in attempts.values()] or None)

    def finished(self, entry: Entry) -> bool:
        return len(self.attempts(entry)) == len(entry.exercise.questions)

    @property
    def firsts(self) -> GivenAnswers:
        return {
            question: attempts.first
            for entry in self.set.entries
            for question, attempts in self.attempts(entry).items()
        }

    def clear(self) -> None:
        for entry in self.set.entries:
            browser.store(self._key(entry), None)

    def _ticket(self) -> int:
        ticket = browser.stored(_TICKET + self.set.name.key)
        return ticket if isinstance(ticket, int) and 0 < ticket < 2**32 else 0

    def hand_in(self) -> HandIn:
        attempts = tuple(map(self.firsts.get, self.set.questions))
        return HandIn(self.set.name, self.set.fingerprint, self._ticket(), attempts)


def restore(code: HandIn) -> SetName:
    exercises = draw(code.name)
    if not code.answers(exercises):
        raise KappaError(CHANGED)
    Work(exercises).add(code)
    return code.name


def started(*, homework: bool) -> list[SetName]:
    """The sets that this browser holds answers to, latest first."""
    names = []
    for key in reversed(browser.stored_under(_ANSWERS)):
        with suppress(ValueError):
            names.append(SetName.of(key.partition("/")[0]))
    return [name for name in dict.fromkeys(names) if name.homework == homework]
