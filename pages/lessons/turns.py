"""The four sums that the student works out, each with the picture that fills in as they go."""

from dataclasses import replace
from operator import add, sub
from typing import NamedTuple

import numpy as np

import kappa_core as kc
from pages.charts import ranges, rings, tables
from pages.charts.chance_bar import kappa_bar
from pages.course import stage, wording
from pages.kit.text import fixed, span
from pages.practice.exercises import agreement, many_raters, weighting
from pages.practice.questions import Calculation, Option, Selection, Slip, written
from pages.practice.turn import HOW_TO_ANSWER, Turn, WorkedLine

GRADES = tables.CrossTable(("Mild", "Moderate", "Severe"), ("Nurse 1", "Nurse 2"), totals=True)
WOUNDS, CORNER = np.array([[15, 4, 1], [7, 11, 2], [3, 0, 7]]), (2, 0)
VOTES, WALKS = np.array([[5, 0], [3, 2], [1, 4]]), ("Limp", "No limp")


def _fill_in_the_bar(turn: Turn, result: kc.Result, observed: WorkedLine) -> None:
    """The last two lines find chance and kappa."""
    known = turn.done > turn.lines.index(observed), turn.done >= len(turn.lines) - 1
    kappa_bar(
        result.observed_agreement if known[0] else None,
        result.chance_agreement if known[1] else None,
        result.estimate if turn.done == len(turn.lines) else None,
    ).fill()


def _share(rater: str, answer: str, counts: np.ndarray, edge: str) -> WorkedLine:
    """`counts` has this rater in its rows."""
    n, own = counts.sum(), counts[0].sum()
    question = Calculation(
        f"What share of the shapes did {rater} call “{answer}”? Use the {edge}.",
        f"Find the total of the “{answer}” {edge}, and divide it by {n}.",
        f"{own} ÷ {n}",
        own / n,
        [
            Slip("One cell", f"That is one cell only. Use the whole {edge}.", counts[0, 0] / n),
            Slip("The other rater", f"{rater} has the {edge}s.", counts[:, 0].sum() / n),
        ],
    )
    return WorkedLine(f"{rater}, {answer.lower()}", question)


def plain_kappa(counts: np.ndarray, table: tables.CrossTable) -> str:
    stage.say(
        "1. Add up the diagonal, and divide by the number of shapes. That is the [observed "
        "agreement].\n"
        "2. Turn each rater's totals into shares, by dividing in the same way.\n"
        "3. For each category, multiply the two raters' shares. Add up the results. That is the "
        "[chance agreement].\n"
        "4. Kappa is (observed − chance) ÷ (1 − chance)."
    )
    stage.say(HOW_TO_ANSWER)
    ratings, (yes, no) = kc.Ratings.from_table(counts), table.names
    ask = "On what share of the shapes do the two raters agree?"
    observed = WorkedLine("Observed", replace(agreement.observed_question(ratings), ask=ask))
    shares = _share("Rater 1", yes, counts, "row"), _share("Rater 2", yes, counts.T, "column")
    first, second = (line.question.answer for line in shares)
    ask = f"If they only guessed, what share would both call “{yes}”?"
    both = agreement.both_by_luck(ask, first, second)
    neither = agreement.neither_by_luck(
        f"And what share would both call “{no}”? Use the two “{no}” totals in the same way.",
        first,
        second,
    )
    chance = agreement.either_by_luck(both, neither)
    lines = [
        observed,
        *shares,
        WorkedLine(f"Both {yes.lower()}", both),
        WorkedLine(f"Both {no.lower()}", neither),
        WorkedLine("Chance", chance),
        WorkedLine("Kappa", agreement.kappa_question(counts.trace() / counts.sum(), chance)),
    ]
    turn, result = Turn(f"chance/{'-'.join(map(str, counts.flat))}", lines), kc.cohen_kappa(ratings)
    picture, side = stage.columns()
    with picture:
        tables.falling_dots(table, counts).fill()
        _fill_in_the_bar(turn, result, observed)
    with side:
        return turn.ask(
            f"Kappa is **{fixed(result.estimate)}**. The same lines give the kappa of any table. "
            "With more categories, there are just more lines to multiply and add."
        )


def _bill(whose: str, counts: np.ndarray, v: np.ndarray) -> Calculation:
    bills = (counts * v)[v > 0]
    return Calculation(
        f"The other cells are now worked out for you. What is the whole bill for {whose}?",
        f"In each pink cell, find the result for {whose}. Add up those six results.",
        " + ".join(map(written, bills)),
        bills.sum(),
        [Slip("No weights", "You added the counts. Add their costs.", counts[v > 0].sum())],
        decimals=0,
    )


def _corner_lines(cells: kc.Cells) -> list[WorkedLine]:
    (i, j), n = CORNER, WOUNDS.sum()
    cost, count, row, column = cells.v[i, j], WOUNDS[i, j], WOUNDS[i].sum(), WOUNDS[:, j].sum()
    guessed = row * column / n

    def bill(ask: str, wounds: float) -> Calculation:
        slip = Slip("No weights", "That is the number of wounds. Multiply it by the cost.", wounds)
        hint, working = (
            "Multiply the number of wounds by the cost of one.",
            f"{wounds:g} × {cost:g}",
        )
        return Calculation(ask, hint, working, wounds * cost, [slip], decimals=0)

    steps = Calculation(
        "In the outlined cell, one nurse says “Severe” and the other “Mild”. What does one such "
        "mix-up cost?",
        "With linear weights, the cost is the number of steps between the two grades.",
        f"grade {i + 1} − grade {j + 1}",
        cost,
        [
            Slip("Counted grades", "Count the steps between the grades.", cost + 1),
            Slip("Squared", "That is the quadratic cost. These weights are linear.", cost**2),
        ],
        decimals=0,
    )
    by_guessing = Calculation(
        "How many wounds would guessing put in that cell?",
        f"Multiply its row's total by its column's total, and divide by all {n} wounds.",
        f"{row} × {column} ÷ {n}",
        guessed,
        [Slip("Did not divide", f"Now divide by all {n} wounds.", row * column)],
        decimals=0,
    )
    return [
        WorkedLine("One costs", steps),
        WorkedLine(
            "The nurses' cost", bill("What do all the nurses' wounds in that cell cost?", count)
        ),
        WorkedLine("Guessed there", by_guessing),
        WorkedLine("Guessing's cost", bill("What would those guessed wounds cost?", guessed)),
    ]


def linear_kappa() -> str:
    stage.say(
        "Two imagined nurses grade the same 50 wounds. Work out their kappa with [linear "
        "weights].\n\n"
        "1. A mix-up costs 1 for each step between the two grades.\n"
        "2. Guessing would put row total × column total ÷ 50 wounds in a cell.\n"
        "3. In each cell, multiply the wounds by the cost. Add up one bill for the nurses, and one "
        "for guessing.\n"
        "4. Kappa is 1 − the nurses' bill ÷ the bill for guessing."
    )
    stage.say(HOW_TO_ANSWER)
    ratings = kc.Ratings.from_table(WOUNDS)
    cells = kc.Cells.of(ratings, "linear")
    v, guessed = cells.v, (WOUNDS.sum() * cells.p_c).round(9)
    made, luck = _bill("the nurses", WOUNDS, v), _bill("guessing", guessed, v)
    corner, kappa = _corner_lines(cells), weighting.saving_question(cells, made, luck)
    totals = [WorkedLine("Nurses", made), WorkedLine("Guessing", luck), WorkedLine("Kappa", kappa)]
    turn = Turn("weights", [*corner, *totals])
    bills = {
        (i, j): f"nurses {WOUNDS[i, j]} × {v[i, j]:g} = {WOUNDS[i, j] * v[i, j]:g}\n"
        f"guessing {guessed[i, j]:g} × {v[i, j]:g} = {guessed[i, j] * v[i, j]:g}"
        for i, j in np.argwhere(v).tolist()
    }
    if turn.done < len(corner):
        bills = {CORNER: "\n".join(bills[CORNER].split("\n")[: turn.done // 2])}
    picture, side = stage.columns()
    with picture:
        tables.billed_cells(GRADES, WOUNDS, v, bills, CORNER).fill()
    with side:
        return turn.ask(
            f"Weighted kappa is {wording.saving_in_words(wording.saving(made.answer, luck.answer))}"
            ". It is the share of the bill for guessing that the nurses save."
        )


class Reported(NamedTuple):
    story: str
    kappa: float
    error: float
    errors: float  # how many of them the interval reaches each way
    needed: float  # inside the interval


def _allowed(study: Reported, ends: kc.Interval) -> Selection:
    needed, interval = fixed(study.needed, 2), f"The interval runs from {span(*ends, 2)}"
    options = [
        Option(
            "enough",
            f"It is above {needed}.",
            f"{interval}, so the true kappa could be below {needed}.",
        ),
        Option("open", f"It is above 0, but may be on either side of {needed}.", ""),
        Option(
            "luck",
            "It may well be 0.",
            f"{interval}. That leaves out 0, so the raters do better than guessing.",
        ),
    ]
    return Selection(f"You need a kappa of {needed}. What can you say of the true one?", options, 1)


def interval(study: Reported) -> str:
    kappa, error, errors = (written(figure) for figure in study[1:4])
    stage.say(
        f"{study.story} Its kappa is {kappa}, and its [standard error] is {error}.\n\n"
        f"1. Multiply the standard error by {errors}.\n"
        "2. Go that far down from kappa, and that far up. This is the simplest 95% [confidence "
        "interval], called the [Wald interval].\n"
        "3. The true kappa could well be anywhere in it."
    )
    stage.say(HOW_TO_ANSWER)
    reach = Calculation(
        f"Kappa is {kappa}, and its standard error is {error}. How far is {errors} standard "
        "errors?",
        f"Multiply the standard error by {errors}.",
        f"{errors} × {error}",
        study.errors * study.error,
        [Slip("One SE", f"That is one standard error. Multiply it by {errors}.", study.error)],
    )
    low, high = (
        Calculation(
            f"Where is the interval's {end} end?",
            f"Start from kappa, and go {way} by {written(reach.answer)}.",
            f"{kappa} {sign} {written(reach.answer)}",
            go(study.kappa, reach.answer),
            [
                Slip(
                    "One SE", f"You went {way} by one standard error.", go(study.kappa, study.error)
                )
            ],
            (study.kappa, reach),
            go,
        )
        for end, way, sign, go in (("lower", "down", "−", sub), ("upper", "up", "+", add))
    )
    ends = kc.Interval(low.answer, high.answer)
    lines = [
        WorkedLine("Reach", reach),
        WorkedLine("Lower end", low),
        WorkedLine("Upper end", high),
    ]
    turn = Turn(f"standard_errors/{kappa}", [*lines, WorkedLine("", _allowed(study, ends))])
    picture, side = stage.columns()
    with picture:
        known = [None, None, (ends.low, study.kappa), ends, ends][turn.done]
        ranges.against_a_need(study.kappa, known, study.needed).fill()
    with side:
        return turn.ask(
            f"The raters beat guessing, since the interval from {span(*ends, 2)} leaves out 0. To "
            f"learn whether they reach {fixed(study.needed, 2)}, you would need more subjects."
        )


def fleiss_kappa() -> str:
    stage.say(
        "Five imagined therapists each watch three patients walk.\n\n"
        "1. For each patient, count the pairs who agree. Two people make 1 pair, three make 3, "
        "four make 6, and five make 10.\n"
        "2. Divide their total by all 30 pairs. That is the [observed agreement].\n"
        "3. Tip all 15 ratings into one bag. Multiply each answer's share of the bag by itself, "
        "and add up. That is the [chance agreement].\n"
        "4. Kappa is (observed − chance) ÷ (1 − chance)."
    )
    stage.say(HOW_TO_ANSWER)
    ask = "Look at patient {}. How many pairs of therapists agree?"
    each = [
        many_raters.agreeing_pairs(ask.format(n), max(votes), min(votes))
        for n, votes in enumerate(VOTES.tolist(), start=1)
    ]
    result = kc.fleiss_kappa(kc.Counts.from_frame(VOTES))
    agreeing, limps, n = [pairs.answer for pairs in each], VOTES[:, 0], VOTES.sum()
    observed = Calculation(
        "What share of all 30 pairs agree?",
        "Add up the three patients' agreeing pairs, and divide by 30.",
        f"({' + '.join(map(written, agreeing))}) ÷ 30",
        result.observed_agreement,
        [Slip("Did not divide", "That is their number. Divide it by 30.", sum(agreeing))],
    )
    bag = Calculation(
        f"The bag holds all {n} ratings. What share of them say “Limp”?",
        f"Count the ratings that say “Limp”, and divide by {n}.",
        f"({' + '.join(map(str, limps))}) ÷ {n}",
        limps.sum() / n,
    )
    chance = many_raters.from_the_bag(VOTES)
    lines = [
        *(WorkedLine(f"Patient {n}", pairs) for n, pairs in enumerate(each, start=1)),
        agreed := WorkedLine("Observed", observed),
        WorkedLine("Limp in the bag", bag),
        WorkedLine("Chance", chance),
        WorkedLine("Kappa", agreement.kappa_question(observed, chance)),
    ]
    turn, (picture, side) = Turn("fleiss", lines), stage.columns()
    with picture:
        rings.rings(VOTES, WALKS, "LN", counted=turn.done).fill()
        _fill_in_the_bar(turn, result, agreed)
    with side:
        return turn.ask(
            f"Fleiss's kappa is **{fixed(result.estimate)}**. The last line is the same as for two "
            "raters. Only the ways of finding agreement and chance are new."
        )
