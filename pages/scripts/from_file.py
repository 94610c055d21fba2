"""Scripts that read the tidy CSV. They use only its numbers, so no visitor's word enters one."""

from collections.abc import Sequence

import numpy as np

import kappa_core as kc

from . import calls, literals
from .script import GAP, Printed, Scripts, Statement, comment, if_used, write
from .tidy import FILE_NAME, HEADER

MOST_CELLS = 50_000_000  # in a script's table of subjects by raters, gaps included
COLUMNS = tuple(map(HEADER.index, ("variable_no", "subject_no", "rater_no", "code")))
READ = Scripts(
    f'tidy <- read.csv("{FILE_NAME}", encoding = "UTF-8")',
    f"""\
tidy = np.loadtxt("{FILE_NAME}", int, delimiter=",", quotechar='"', comments=None,
                  skiprows=1, usecols={COLUMNS}, encoding="utf-8")
variable_no, subject_no, rater_no, code = tidy.T""",
)


def script(variables: Sequence[Sequence[Statement]]) -> Scripts:
    opening = [comment(f"Run this in the folder that holds {FILE_NAME}."), READ]
    return write([*opening, *(step for steps in variables for step in (GAP, *steps))])


def steps(
    number: int, everyone: kc.Data, result: kc.Result, weighted: bool, numbered: bool
) -> list[Statement]:
    """For the variable with this number in the CSV. `result` may leave some raters out."""
    data, v = result.source, result.weights.disagreement
    call, k = _call(result, weighted), len(v)
    if result.id == "fleiss_kappa":
        shape = Scripts(
            f"counts <- counts_of(rows, {k})",
            f"counts = counts_of(subject_no[rows], code[rows], {k})",
        )
    else:
        shape = Scripts(
            "ratings <- ratings_of(rows)",
            "ratings = ratings_of(subject_no[rows], rater_no[rows], code[rows])",
        )
    costs = literals.costs(v, data.scale.scores if data.scale.ordered else ())
    name = f"Variable {number}, " * numbered + result.name
    figure = Printed(name, call, result.estimate)
    return [_rows(number, everyone, data), shape, *if_used(costs, [call]), figure]


def _call(result: kc.Result, weighted: bool) -> Scripts:
    data, v = result.source, result.weights.disagreement
    if result.id == "fleiss_kappa":
        return calls.fleiss(data.where(data.ratings_per_row > 0), v)
    if result.id not in ("cohen_kappa", "light_kappa", "conger_kappa", "mway_kappa"):
        why = "R's irr package does not have it"
        if result.id == "krippendorff_alpha":
            why = "R's irr package can get it wrong, and Python's statsmodels does not have it"
        raise kc.KappaError(f"There is no script for {result.name}, because {why}.")
    assert isinstance(data, kc.Ratings)
    data = data.where(data.ratings_per_row > 0).active()  # as the CSV has them
    if result.id == "cohen_kappa":
        return calls.cohen(data, v)
    if not result.weights.symmetric:
        raise kc.KappaError(
            "When a disagreement costs more in one direction than in the other, there is a script "
            "only for Cohen's kappa."
        )
    if data.n_subjects * data.n_raters > MOST_CELLS:
        raise kc.KappaError(
            f"There is no script for {result.name} here, because its table of every subject and "
            "every rater would be too large for most computers."
        )
    if result.id == "mway_kappa":
        return calls.mway(data, v, weighted)
    return calls.light(data, v) if result.id == "light_kappa" else calls.conger(data, v)


def _rows(number: int, everyone: kc.Data, data: kc.Data) -> Scripts:
    chosen = f"variable_no == {number}"
    if isinstance(everyone, kc.Ratings) and isinstance(data, kc.Ratings):
        left_out = np.flatnonzero(~np.isin(everyone.raters, data.raters)) + 1
        if apart := literals.numbers(left_out):
            return Scripts(
                f"rows <- subset(tidy, {chosen} & !rater_no %in% c({apart}))  # some are set apart",
                f"rows = ({chosen}) & ~np.isin(rater_no, [{apart}])  # some are set apart",
            )
    return Scripts(f"rows <- subset(tidy, {chosen})", f"rows = {chosen}")
