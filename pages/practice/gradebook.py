"""Mark a class's hand-in codes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kappa_core import KappaError

from . import hand_in, sets
from .hand_in import CHANGED, HandIn
from .questions import Mark, Question
from .sets import Entry, ExerciseSet, SetName
from .submissions import Submission


class Unmarked(NamedTuple):
    submission: Submission
    reason: str


class Student(NamedTuple):
    name: str
    marks: dict[Question, Mark]  # of their first attempts; an untried question has none
    note: str

    def right(self, questions: Sequence[Question]) -> int:
        return sum(self.marks[question].right for question in questions if question in self.marks)


class Gradebook(NamedTuple):
    set: ExerciseSet
    students: list[Student]

    def share_right(self, questions: Sequence[Question]) -> float:
        """A question that a student did not try counts as not right."""
        right = sum(student.right(questions) for student in self.students)
        return right / (len(questions) * len(self.students))

    def slips(self, entry: Entry) -> Counter[str]:
        """How many students made each slip in this exercise."""
        tally: Counter[str] = Counter()
        for student in self.students:
            marks = filter(None, map(student.marks.get, entry.exercise.questions))
            tally.update(list(dict.fromkeys(mark.slip for mark in marks if mark.slip)))
        return tally

    def by_student(self, refusals: Sequence[Unmarked] = ()) -> list[list[object]]:
        """A heading, then a row each. A question has 1 if right, 0 if wrong, or nothing."""
        labels = {q: entry.label(q) for entry in self.set.entries for q in entry.exercise.questions}
        rows: list[list[object]] = [
            [
                "Student",
                "Right",
                "Out of",
                *(f"Q{label}" for label in labels.values()),
                "Slips",
                "Note",
            ]
        ]
        for student in self.students:
            marks = student.marks
            points = [int(marks[q].right) if q in marks else None for q in labels]
            slips = "; ".join(
                f"Q{labels[q]}: {mark.slip}" for q, mark in marks.items() if mark.slip
            )
            total = student.right(self.set.questions)
            rows.append([student.name, total, len(labels), *points, slips, student.note])
        for submission, reason in refusals:
            rows.append([submission.called, *[None] * (len(labels) + 3), reason])
        return rows


Pile = list[tuple[Submission, HandIn]]


def sort(submissions: Sequence[Submission]) -> tuple[dict[SetName, Pile], list[Unmarked]]:
    """A pile for each homework, the largest first, and whatever cannot be read."""
    piles, refusals = defaultdict(list), []
    for submission in submissions:
        try:
            if not submission.code:
                raise KappaError("There is no hand-in code in this row.")
            work = hand_in.read(submission.code)
            piles[work.name].append((submission, work))
        except KappaError as error:
            refusals.append(Unmarked(submission, str(error)))
    return dict(sorted(piles.items(), key=lambda pile: -len(pile[1]))), refusals


def mark(name: SetName, pile: Pile) -> tuple[Gradebook, list[Unmarked]]:
    exercises, refusals = sets.draw(name), []
    fullest: dict[tuple[str, int], tuple[Submission, HandIn]] = {}
    for submission, work in pile:
        if not work.answers(exercises):
            refusals.append(Unmarked(submission, CHANGED))
            continue
        # A student who hands in again has kept their first attempts, and may have added some.
        who = submission.name.casefold(), work.ticket
        if who not in fullest or work.attempts.count(None) < fullest[who][1].attempts.count(None):
            fullest[who] = submission, work
    names, tickets = (Counter(who[part] for who in fullest) for part in (0, 1))
    students = []
    for (called, ticket), (submission, work) in fullest.items():
        firsts = {q: a for q, a in zip(exercises.questions, work.attempts) if a is not None}
        notes = {
            "This name has another code too.": called and names[called] > 1,
            "The same work was handed in under another name.": ticket and tickets[ticket] > 1,
        }
        students.append(
            Student(
                submission.called,
                {question: question.mark(value, firsts) for question, value in firsts.items()},
                " ".join(note for note, applies in notes.items() if applies),
            )
        )
    return Gradebook(exercises, students), refusals
