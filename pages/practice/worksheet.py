"""A set to print, and its answer key."""

from pages.kit import documents

from .questions import Selection
from .sets import Entry, ExerciseSet

ROUNDING = "Give each answer to two decimals or more, unless it is a whole number."


def worksheet(exercises: ExerciseSet, *, answers: bool) -> str:
    title = f"Kappa {'answer key' if answers else 'worksheet'}: {exercises.name.title}"
    sections = [_section(entry, answers) for entry in exercises.entries]
    return documents.page(
        title, [documents.text(f"All the data are invented. {ROUNDING}"), *sections]
    )


def _section(entry: Entry, answers: bool) -> str:
    title, story, questions, table, figure = entry.exercise
    lines = []
    for question in questions:
        lines.append(f"({entry.label(question)}) {question.ask}")
        if answers:
            lines.append(question.solution)
        elif isinstance(question, Selection):
            lines += [f"☐ {option.text}" for option in question.options]
        else:
            lines.append("Answer: __________")
    exhibits = documents.table(table), figure().html() if figure else ""
    return documents.section(
        f"{entry.position}. {title}", documents.text(story), *exhibits, *map(documents.text, lines)
    )
