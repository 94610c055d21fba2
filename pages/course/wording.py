"""Sentences and formulas that several lessons share."""

from collections.abc import Mapping

from pages.charts.chance_bar import Shares, kappa_working
from pages.kit.arithmetic import Working, working
from pages.kit.text import Scalar, fixed

from . import stage

AGREEMENTS = {"p_o": "is the observed agreement", "p_c": "is the chance agreement"}
BILLS = {
    r"\sum": "adds up over all the cells",
    "v": "is a cell's cost",
    "p_o": "is its share of the subjects",
    "p_c": "is the share that chance would give it",
    "q_o": "is the raters' bill for one subject",
    "q_c": "is the bill for guessing",
}


def kappa_formula(p_o: float, p_c: float, other_symbols: Mapping[str, str] = {}) -> None:
    worked = kappa_working(p_o, p_c)
    observed, chance = worked.terms
    stage.formula(
        r"\kappa = \frac{p_o - p_c}{1 - p_c}",
        rf"= \frac{{{observed} - {chance}}}{{1 - {chance}}}",
        f"{worked.equals} {worked.result}",
        where={**other_symbols, **AGREEMENTS},
    )


def kappa_meaning(p_o: float, p_c: float, who: str = "The raters") -> str:
    (agreed, luck, gain, room), worked = Shares.of(p_o, p_c), kappa_working(p_o, p_c)
    if agreed == luck:
        return f"{who} agree on {agreed}, and so would blind guessing. Kappa is **0**."
    if p_o < p_c:
        return (
            f"{who} agree on {agreed}, but guessing would give {luck}. They do worse than "
            f"chance, so kappa is −{gain} ÷ {room} {worked.equals} **{worked.result}**."
        )
    return (
        f"{who} agree on {agreed}, and chance gives {luck}. So they beat chance by {gain}, "
        f"out of {room} of room. Kappa is {gain} ÷ {room} {worked.equals} **{worked.result}**."
    )


def saving(bill: Scalar, for_guessing: Scalar, least: int = 3) -> Working:
    """A weighted kappa, from its two bills."""
    return working(lambda made, luck: 1 - made / luck, bill, for_guessing, least=least)


def saving_in_words(worked: Working) -> str:
    return f"1 − {' ÷ '.join(worked.terms)} {worked.equals} **{worked.result}**"


def weighted_formula(q_o: Scalar, q_c: Scalar) -> None:
    worked = saving(q_o, q_c)
    stage.formula(
        r"\kappa_w = 1 - \frac{\sum v\,p_o}{\sum v\,p_c} = 1 - \frac{q_o}{q_c}",
        r"= 1 - \frac{{{}}}{{{}}}".format(*worked.terms),
        f"{worked.equals} {worked.result}",
        where=BILLS,
    )


def than(value: Scalar, other: Scalar, digits: int = 3) -> str:
    """How the two compare, as they are shown."""
    if fixed(value, digits) == fixed(other, digits):
        return "the same as"
    return "higher than" if value > other else "lower than"
