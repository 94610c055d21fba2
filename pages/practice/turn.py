"""A lesson's "Your turn": one sum, worked out a line at a time and marked as in Practice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from pages.course import stage
from pages.kit import browser
from pages.kit.session import on_sent, remembered
from pages.kit.settings import PRESENT

from .questions import DECIMALS, NOISE, Calculation, Selection, read_number, written

HOW_TO_ANSWER = (
    "Type each answer and press Enter. You can type a decimal, a fraction or a percentage, such as "
    "0.45, 9/20 or 45%. Two decimals are enough. A wrong answer costs you nothing."
)


class WorkedLine(NamedTuple):
    name: str  # of its result
    question: Calculation | Selection

    @property
    def worked(self) -> str:
        if isinstance(self.question, Selection):
            return self.question.options[self.question.answer].text
        answer = self.question.answer
        equals = "=" if abs(round(answer, DECIMALS) - answer) < NOISE else "≈"
        return f"{self.name}: {self.question.working} {equals} **{written(answer)}**"


@dataclass(frozen=True)
class Turn:
    key: str  # names the sum and its numbers, so that with other numbers it starts afresh
    lines: Sequence[WorkedLine]

    @property
    def done(self) -> int:
        """The browser keeps a student's. What the projector has revealed stays in its tab."""
        done = _projected().get(self.key) if PRESENT.value else browser.stored(f"worked/{self.key}")
        return min(max(done, 0), len(self.lines)) if isinstance(done, int) else 0

    def ask(self, conclusion: str) -> str:
        """The lines so far, and a box for the next. Returns what there is to say about them."""
        lines = (f"1. {line.question.ask} *{line.worked}*" for line in self.lines)
        stage.script().to_come = ["**The lines, and their answers:**", "\n".join(lines), conclusion]
        done = self.done
        praise = _praise().get((self.key, done), "")
        # Drawn even when it is empty, or the box would move down a place and lose the focus.
        st.markdown("  \n".join(f"✓ {line.worked}" for line in self.lines[:done]))
        if done == len(self.lines):
            st.button("Work it out again", on_click=self._reach, args=[0], icon=":material/replay:")
            return f"{praise} {conclusion}".strip()
        stage.script().pending = stage.Pending(done, len(self.lines), lambda: self._reach(done + 1))
        self._form(done)
        if advice := _advice().get((self.key, done)):
            st.warning(advice)
        return f"{praise} Now work out line {done + 1} of {len(self.lines)}.".strip()

    def _form(self, number: int) -> None:
        """One form serves every line, so that its box keeps the focus."""
        question = self.lines[number].question
        with st.form(self.key, clear_on_submit=True, border=False):
            if isinstance(question, Selection):
                key, texts = f"{self.key} choice", [option.text for option in question.options]
                st.radio(f"**{question.ask}**", texts, None, key=key)
            else:
                st.markdown(f"**{question.ask}**")
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                if isinstance(question, Calculation):
                    st.text_input(
                        "Your answer",
                        key=(key := f"{self.key} answer"),
                        placeholder="Your answer",
                        autocomplete="off",
                        label_visibility="collapsed",
                    )
                check = on_sent(key, lambda given: self._check(number, given))
                st.form_submit_button("Check", on_click=check)
                st.form_submit_button("Show me", on_click=self._reach, args=[number + 1])

    def _check(self, number: int, given: str | None) -> None:
        question = self.lines[number].question
        said = _advice() | (_praise() if isinstance(question, Calculation) else {})
        if not given and (self.key, number) in said:
            return  # a double press sends the box again after the first has cleared it
        if isinstance(question, Selection):
            places = {option.text: n for n, option in enumerate(question.options)}
            value: float | None = places.get(given or "")
            lacking, given, hint = "Pick an answer first.", "", ""
        else:
            value, hint = read_number(given or ""), question.hint
            lacking = f"Type one number, such as 0.45. {hint}"
            given = f"You typed {written(value or 0)}."
        if value is None:
            _advice()[self.key, number] = lacking
        elif (mark := question.mark(value, {})).right:
            self._reach(number + 1)
            _praise()[self.key, number + 1] = f"**{mark.comment}**"
        else:
            advice = mark.comment if mark.slip else f"{mark.comment} {hint}"
            _praise().clear()
            _advice()[self.key, number] = f"**Not yet.** {given} {advice}"

    def _reach(self, done: int) -> None:
        _praise().clear()
        _advice().clear()
        if PRESENT.value:
            _projected()[self.key] = done
        else:
            browser.store(f"worked/{self.key}", done or None)


def _projected() -> dict[str, int]:
    return remembered("projected lines", dict)


def _praise() -> dict[tuple[str, int], str]:
    """For the answer that led to this line of this sum."""
    return remembered("praise", dict)


def _advice() -> dict[tuple[str, int], str]:
    """On the latest try at this line of this sum."""
    return remembered("advice", dict)
