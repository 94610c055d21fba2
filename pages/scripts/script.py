"""Puts a script together: the imports and functions that it uses, its steps, and its output."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from . import functions


class Scripts(NamedTuple):
    """The same code in two languages: a whole script, or any piece of one."""

    r: str
    python: str


class Printed(NamedTuple):
    """A line of output. The name is always ours, never a visitor's."""

    name: str
    code: Scripts
    expected: float  # from kappa_core
    digits: int = 3  # as on the screen

    @property
    def report(self) -> Scripts:
        digits = f", {self.digits}" * (self.digits != 3)
        return Scripts(*(f'report("{self.name}", {code}{digits})' for code in self.code))

    @property
    def output(self) -> str:
        return f"{self.name}: {round(self.expected, 12):z.{self.digits}f}"


Statement = Scripts | Printed
GAP = Scripts("", "")


def comment(words: str) -> Scripts:
    return Scripts(f"# {words}", f"# {words}")


def if_used(costs: Scripts, calls: Sequence[Scripts]) -> list[Scripts]:
    """The definition of `v`, in each language whose calls use it."""
    used = (re.search(r"\bv\b", " ".join(code)) for code in zip(*calls))
    kept = Scripts(*(code if needed else "" for code, needed in zip(costs, used)))
    return [kept] if any(kept) else []


def write(steps: Sequence[Statement]) -> Scripts:
    lines = [step.report if isinstance(step, Printed) else step for step in steps]
    r = _with_functions(_joined(lines, "r"), functions.R, r"^(\w+) <- function")
    python = _with_functions(_joined(lines, "python"), functions.PYTHON, r"^def (\w+)")
    output = "".join(f"# {step.output}\n" for step in steps if isinstance(step, Printed))
    ending = f"\n\n# It should print:\n{output}"
    return Scripts(_r_imports(r) + r + ending, _python_imports(python) + python + ending)


def _joined(lines: Sequence[Scripts], language: str) -> str:
    """A step that only the other language needs leaves no blank line."""
    return "\n".join(code for line in lines if (code := getattr(line, language)) or line == GAP)


def _with_functions(code: str, library: str, name: str) -> str:
    for function in reversed(library.strip().split("\n\n")):
        if _calls(code, re.findall(name, function, re.MULTILINE)[0]):
            code = f"{function}\n\n{code}"
    return code


def _calls(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){name}\(", code))


def _r_imports(code: str) -> str:
    uses_irr = _calls(code, r"(kappa2|kappam\.fleiss)")
    return 'library(irr)  # the first time, run install.packages("irr")\n\n' * uses_irr


def _python_imports(code: str) -> str:
    lines = ["from itertools import combinations"] * _calls(code, "combinations")
    lines.append("import numpy as np")
    if used := [name for name in ("cohens_kappa", "fleiss_kappa") if _calls(code, name)]:
        lines.append(f"from statsmodels.stats.inter_rater import {', '.join(used)}")
    return "\n".join(lines) + "\n\n"
