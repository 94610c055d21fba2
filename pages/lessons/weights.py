from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np
import streamlit as st

import kappa_core as kc
from kappa_core import formulas
from kappa_core.simulation.what_if import merged
from pages import scripts
from pages.charts import CHANCE, COST, OBSERVED, OTHER, tables
from pages.charts.bars import Bar, bar_chart
from pages.charts.chance_bar import kappa_bar
from pages.course import example, stage, wording
from pages.course.claims import COHEN_1968
from pages.course.example import COHEN, Costs, Example
from pages.course.lesson import COHENS, INVENTED, Lesson, Predict
from pages.course.prediction import Prediction
from pages.course.shared_settings import PATTERNS
from pages.kit import controls, frame
from pages.kit.arithmetic import short, working
from pages.kit.settings import Choice, Number, Rows
from pages.kit.text import fixed, plain

from . import turns

TYPED = Choice("typed", False, {False: "off", True: "on"})
UNIT = Choice("unit", "counts", {"counts": "Numbers", "shares": "Shares"})
MOVED, FACTOR = Number("moved", 0, 0, 5), Number("times", 1, 1, 100)
PATTERN, MERGE = Choice("pattern", "linear", PATTERNS), Number("merge", 0, 0, 6)
RECAP = Choice("recap", "cohen", {"none": "None", "cohen": "Cohen's", "swap": "Swapped"})
CELLS = Number("cells", 1, 1, 42)  # the mix-ups that have been added to the bills
SLIDER = Number("cost", 0.0, 0.0, 10.0, 0.1)
BORROWED = Costs("costs", "cohen")  # for Cohen's patients, where they stand in for the example
lesson = Lesson(
    "weights", *example.SETTINGS, BORROWED, TYPED, UNIT, CELLS, MOVED, FACTOR, PATTERN, MERGE, RECAP
)


def compared(now: Example) -> str:
    weighted, unweighted = now.kappa(weighted=True).estimate, now.kappa().estimate
    relation = wording.than(weighted, unweighted)
    return (
        f"With these costs, **[weighted kappa]** is **{fixed(weighted)}**. That is {relation} the "
        f"{fixed(unweighted)} that you get when every mix-up costs the same."
    )


def costed() -> tuple[Example, Callable[[Rows], None]]:
    """The table whose costs the first step changes, and what keeps them."""
    if len((now := example.current()).names) > 2:
        return now, example.use_costs
    return replace(COHEN, weights=BORROWED.value), BORROWED.set


def cohens_for_two_categories() -> str:
    return "" if len(example.current().names) > 2 else COHENS


def with_unequal_costs(now: Example) -> Example:
    """Where every mix-up costs the same, the commonest is made half as bad."""
    mix_ups = ~np.eye(len(now.v), dtype=bool)
    if np.ptp(now.v[mix_ups]):
        return now
    i, j = np.unravel_index(((now.counts + now.counts.T + 1) * mix_ups).argmax(), now.v.shape)
    v = now.v.copy()
    v[i, j] = v[j, i] = v[i, j] / 2
    return replace(now, weights=tuple(map(tuple, v.tolist())))


def forgiveness() -> Prediction:
    now, _ = costed()
    asked = with_unequal_costs(now)
    before, after = (round(asked.kappa(weighted=w).estimate, 3) for w in (False, True))
    cohens = now.table == COHEN.table and (now.v == COHEN.v).all()
    if cohens:
        change = "Now Cohen counts the mildest mix-up as only one sixth as bad as the worst."
    elif asked is now:
        change = "Now each mix-up gets the cost that is written in its cell."
    else:
        change = "Suppose that their commonest mix-up counted as only half as bad."
    options, digits = ("It goes up", "It stays the same", "It goes down"), 2 if cohens else 3
    whose = "Cohen's judges" if now.table == COHEN.table else "These raters"
    whose = " and ".join(now.raters) if now.rater_names else whose
    return Prediction(
        "weights-forgive",
        f"{whose} have a kappa of {fixed(before, digits)}, when every mix-up counts as equally "
        f"bad. {change} What happens to their kappa?",
        options,
        options[int(1 + np.sign(before - after))],
        f"It {'becomes' if asked is now else 'would become'} {fixed(after, digits)}. The blind "
        "guessers are let off their mild mix-ups too. Kappa goes up only if raters are especially "
        "good at avoiding the serious ones.",
        about=None if cohens else (now.table, now.v.tolist()),
    )


def the_costs() -> None:
    asked = with_unequal_costs(costed()[0])
    stage.say(
        "Each cell off the diagonal is one kind of mix-up. Plain kappa treats them all alike, but "
        "some may be worse than others. The deeper a cell's colour, the more it costs."
    )
    tables.costly_dots(asked.picture(), asked.counts, asked.v).fill()


def cost_sliders(now: Example, keep: Callable[[Rows], None]) -> None:
    def slider(i: int, j: int) -> None:
        def store(cost: float) -> None:
            v = costed()[0].v.copy()
            v[i, j] = v[j, i] = SLIDER.nearest(cost)
            keep(tuple(map(tuple, v.tolist())))

        label = f"{plain(now.names[i])} or {plain(now.names[j])}"
        keywords = controls.bound(f"cost-{i}-{j}", float(now.v[i, j]), store)
        st.slider(label, SLIDER.low, SLIDER.high, step=SLIDER.step, format="%g", **keywords)

    pairs = list(combinations(range(len(now.names)), 2))
    for n, column in enumerate(st.columns(2) if len(pairs) > 3 else [st.container()]):
        with column:
            for pair in pairs[3 * n : 3 * n + 3]:
                slider(*pair)


@lesson.step(
    "Costs",
    "Some mix-ups are worse than others, so give each a cost",
    predict=Predict("What if small mistakes count for less?", forgiveness, the_costs),
    uses=cohens_for_two_categories,
)
def costs() -> str:
    stage.say(
        "Each cell off the diagonal is one kind of mix-up. Cohen's idea was to give each kind a "
        "cost, which he called its **[weight]**. Agreeing costs 0. Change the costs, and watch the "
        "cells and kappa."
    )
    now, keep = costed()
    on_sliders = (
        len(now.v) <= 4 and (now.v == now.v.T).all() and all(map(SLIDER.allows, now.v.flat))
    )
    if not on_sliders and not TYPED.value:
        TYPED.set(True)
    picture, side = stage.columns(5, 4)
    with side:
        if controls.switch("Type the costs into a table", TYPED, disabled=not on_sliders):
            example.edit_weights(now, keep)
        else:
            cost_sliders(now, keep)
    with picture:
        tables.costly_dots(now.picture(), now.counts, now.v).fill()
        if now.table != example.current().table:
            st.caption(
                "These are Cohen's patients, since this step needs three categories or more."
            )
    stage.offer_scripts(scripts.for_table, now.counts, now.v)
    return compared(now)


def to_two_places(value: float) -> str:
    return short(round(float(value), 2))  # NumPy would round some halves the other way


def one_cell(now: Example, cell: tables.Cell, size: int) -> str:
    """How a cell gets onto both bills, in subjects or, for a `size` of 1, in shares."""
    (i, j), cost = cell, short(now.v[cell])
    margins = now.ratings.margins * size / now.n
    made = short(round(now.counts[cell] * size / now.n, 3))
    luck = working(lambda row, column: row * column / size, margins[0, i], margins[1, j], digits=2)
    divided = f" ÷ {size:,}" * (size > 1)
    return (
        f"In the outlined cell, each mix-up costs **{cost}**. {now.both} put **{made}** there. "
        f"Guessing would put {' × '.join(luck.terms)}{divided} {luck.equals} "
        f"**{luck.short_result}** there."
    )


@lesson.step(
    "Adding up",
    "Compare the raters' bill with the bill for guessing",
    shows=[UNIT, CELLS],
    code=[formulas.shares, formulas.weighted_kappa],
)
def adding_up() -> str:
    subjects = example.current().noun.many
    stage.say(
        f"Take the mix-ups one cell at a time. Multiply the cell's {subjects} by its cost, and put "
        "that on the raters' bill.\n\n"
        f"Do the same for guessing. To find how many {subjects} guessing would put in a cell, "
        f"multiply its row's total by its column's total, and divide by all the {subjects}.\n\n"
        "**Drag the slider** to add the other cells. [Weighted kappa] is the share of the bill for "
        "guessing that the raters save."
    )
    picture, side = stage.columns(5, 4)
    with side:
        with stage.row():
            now = example.choose()
            controls.pick("Show the cells as", UNIT, label_visibility="collapsed")
        now.kappa(weighted=True)  # explains a table that has no kappa
        cells, size = kc.Cells(now.counts, now.v), now.n if UNIT.value == "counts" else 1
        mix_ups = [(i, j) for i, j in np.ndindex(now.v.shape) if i != j]
        added = mix_ups[: CELLS.value]
        keywords = controls.bound("cells", len(added), CELLS.set)
        with stage.row():
            st.slider("Cells added to the bills", 1, len(mix_ups), **keywords)
            in_symbols = stage.offer_formula()
        st.markdown(one_cell(now, added[-1], size))
        shown, margins = now.counts * size / now.n, now.ratings.margins * size / now.n
        made, luck = shown * now.v, np.outer(*margins) / size * now.v
        so_far = [sum(bill[cell] for cell in added) for bill in (made, luck)]
        bars = [
            Bar(bill, f"{whose}: {to_two_places(bill)}", colour)
            for bill, whose, colour in zip(so_far, ("Raters", "Guessing"), (COST, CHANCE))
        ]
        bar_chart(bars, "The two bills so far.", reach=max(made.sum(), luck.sum())).draw()
    with picture:
        bills = {
            cell: "raters pay {}\nguessing {}".format(
                *(to_two_places(b[cell]) for b in (made, luck))
            )
            for cell in added
        }
        tables.billed_cells(now.picture(totals=True), shown, now.v, bills, added[-1]).fill()
    if in_symbols:
        wording.weighted_formula(cells.q_o, cells.q_c)
    stage.offer_scripts(scripts.for_table, now.counts, now.v)
    alike = kc.Cells(now.counts, now.equal_costs)
    stage.say(
        "This is plain kappa's idea again. If every mix-up cost 1, the bills would just count the "
        "disagreements. That gives "
        f"{wording.saving_in_words(wording.saving(size * alike.q_o, size * alike.q_c, least=1))}, "
        "which is the plain kappa."
    )
    worked = wording.saving(made.sum(), luck.sum(), least=2)
    return (
        f"Once all {len(mix_ups)} cells are added, the raters' bill is {worked.terms[0]}, and the "
        f"bill for guessing is {worked.terms[1]}. So kappa with {now.weighting or 'no weights'} is "
        f"{wording.saving_in_words(worked)}."
    )


@lesson.step(
    "The swap", "The same ratings can give two very different kappas", shows=[MOVED], uses=COHENS
)
def swap() -> str:
    stage.say(
        "Compare each pink bar with the orange one under it. "
        "The judges beat guessing by far the most on the first mix-up, but Cohen gave that one a "
        "cost of only 1. They hardly beat guessing on the last, and he gave that one a cost of 6."
        "\n\n**Drag the slider to the right** to swap those two costs."
    )
    picture, side = stage.columns()
    with side:
        moved = controls.slider("From Cohen's costs (0) to the swapped costs (5)", MOVED)
        v = COHEN.v + moved * np.array([[0, 1, 0], [1, 0, -1], [0, -1, 0]])
        cells = kc.Cells(COHEN.counts, v)
        frame.numbers({"Weighted kappa": fixed(cells.kappa)})
    with picture:
        bars = []
        for i, j in combinations(range(3), 2):
            label = f"{COHEN.names[i]} or {COHEN.names[j].lower()}: costs {v[i, j]:g}"
            made, luck = (COHEN.n * (p[i, j] + p[j, i]) for p in (cells.p_o, cells.p_c))
            bars += [
                Bar(made, f"The judges: {made:.0f} patients", COST, label),
                Bar(luck, f"Guessing: {luck:.0f}", CHANCE),
            ]
        bar_chart(bars, "How often the judges make each mix-up, and how often chance would.").fill()
    stage.offer_scripts(scripts.for_table, COHEN.counts, v)
    return (
        "No rating has changed, yet you can choose a kappa from "
        f"{fixed(COHEN.kappa(weighted=True).estimate)} to "
        f"{fixed(replace(COHEN, weights='swap').kappa(weighted=True).estimate)}. So an honest "
        "study **fixes its weights before it sees the ratings**."
    )


def has_grades() -> bool:
    """Whether the example's categories can be read as grades."""
    names = example.current().names
    return names != COHEN.names and len(names) > 2


def choose_pattern(now: Example, keep: Callable[[str], None], label: str = "Weights") -> str | None:
    """None, with no button pressed, while the example has costs that follow no pattern."""
    chosen = now.which_of(PATTERNS)
    keywords = controls.bound_default(*controls.labelled("pattern", PATTERNS, chosen, keep))
    st.segmented_control(label, required=True, wrap=True, **keywords)
    return chosen


@lesson.step(
    "Grades",
    "For grades in order, let the distance set the cost",
    shows=[PATTERN, MERGE],
    uses=lambda: "" if has_grades() else "Boyd's mammograms",
)
def grades() -> str:
    now = example.current()
    note = "This step reads your categories as grades, in the order in which they stand."
    if not (own := has_grades()):
        note = "Here two radiologists grade the same 85 mammograms (Boyd and others, 1982)."
        now = replace(example.BOYD, weights=PATTERN.value)
    stage.say(
        "Often the categories are grades in order, such as mild, moderate and severe. Such a scale "
        f"is called **[ordinal]**. {note}\n\n"
        "A near miss is better than a far one, so each miss gets a cost, or **[weight]**. With "
        "**[linear weights]**, a miss by one step costs 1, and by two steps 2. With **[quadratic "
        "weights]**, two steps cost 2 × 2 = 4.\n\n"
        "**[Weighted kappa]** compares the raters' costs with what guessers would pay. Guessers "
        "make many far misses, so weights raise the kappa of raters who seldom do.\n\n"
        "Choose linear if every step matters equally, and quadratic if far misses are much worse. "
        "Choose before you see the ratings."
    )
    picture, side = stage.columns()
    with side:
        chosen = choose_pattern(now, example.use_weights if own else PATTERN.set)
        pattern = chosen or "none"
        joined = [f"{a} + {b}" for a, b in zip(now.names, now.names[1:])]
        at = controls.choose_by_position(
            "Merge two grades into one", ["Do not merge", *joined], MERGE
        )
        if at:
            names = *now.names[: at - 1], joined[at - 1], *now.names[at + 1 :]
            table = tuple(map(tuple, merged(now.counts, at - 1).tolist()))
        shown = replace(now, table=table, names=names, weights=pattern) if at else now
        kappas = {p: replace(shown, weights=p).kappa(weighted=True).estimate for p in PATTERNS}
        bars = [
            Bar(kappa, f"{PATTERNS[p]}: {fixed(kappa)}", OBSERVED if p == chosen else OTHER)
            for p, kappa in kappas.items()
        ]
        bars[0] = bars[0]._replace(heading="Kappa")
        bar_chart(bars, "Kappa under each kind of weights.", reach=1).draw()
    with picture:
        tables.costly_dots(tables.CrossTable(shown.names, now.raters), shown.counts, shown.v).fill()
        if now.table == example.BOYD.table:
            st.caption("These are the mammograms of Boyd and others (1982).")
    stage.offer_scripts(scripts.for_table, shown.counts, shown.v)
    if at:
        before = replace(now, weights=pattern).kappa(weighted=True).estimate
        return (
            f"After merging, {'this' if chosen else 'the unweighted'} kappa is "
            f"**{fixed(kappas[pattern])}**. That is {wording.than(kappas[pattern], before)} the "
            f"{fixed(before)} from before. Merging can change kappa, so fix your scale beforehand."
        )
    if not chosen:
        return (
            f"With {now.weighting}, kappa is **{fixed(now.kappa(weighted=True).estimate)}**. Press "
            "a button to use other weights."
        )
    if chosen == "none":
        return (
            f"With no weights, every miss costs the same, and kappa is **{fixed(kappas[chosen])}**."
        )
    return (
        f"With {chosen} weights, kappa is **{fixed(kappas[chosen])}**. That is "
        f"{wording.than(kappas[chosen], kappas['none'])} the {fixed(kappas['none'])} that you get "
        "with no weights. Always say which weights you used."
    )


@lesson.step(
    "Any table",
    "Try any table with any costs",
    shows=example.SETTINGS,
    code=[formulas.shares, formulas.weighted_kappa],
)
def any_table() -> str:
    stage.say(
        "One table holds the counts, and the other holds the costs. A mix-up may even cost more "
        "in one direction than in the other. For example, missing an illness may be worse than a "
        "false alarm."
    )
    now = example.current()
    with stage.row():
        example.SHELF.menu_with_words()
        example.choose_weights()
    counts, costs = stage.columns(1, 1)
    with counts:
        example.edit_table(costs_on_show=True)
    with costs:
        example.edit_weights(now)
    stage.offer_scripts(scripts.for_table, now.counts, now.v)
    return compared(now)


@lesson.step(
    "Credit",
    "Costs and credits are two ways to say the same thing",
    shows=[*example.SETTINGS, FACTOR],
    code=[formulas.credits],
)
def credit() -> str:
    stage.say(
        "Some books and programs give **credit** for agreeing, in place of a cost for "
        "disagreeing. They call credits **agreement weights**, and costs **disagreement weights**. "
        "Agreeing earns a credit of 1, and the worst mix-up earns 0.\n\n"
        "**Drag the slider** to make every cost larger, and see what happens to the credits and "
        "to kappa."
    )
    now = example.current()
    as_costs = kc.Weights.from_disagreement(FACTOR.value * now.v)
    forms = {
        "costs": (as_costs, as_costs.disagreement),
        "credits": (kc.Weights.from_agreement(as_costs.agreement), as_costs.agreement),
    }
    for column, (name, (weights, matrix)) in zip(stage.columns(1, 1), forms.items()):
        with column:
            kappa = kc.cohen_kappa(now.ratings, weights).estimate
            st.markdown(f"With these **{name}**, kappa is **{fixed(kappa)}**.")
            words = [f"{value:.4g}" if value > 1 else f"{value:.2g}" for value in matrix.flat]
            tables.worded_cells(now.picture(), now.v, words, f"The {name} in each cell.").fill()
    with stage.row():
        factor = controls.slider("Multiply every cost by", FACTOR, width=360)
        stage.formula(r"\qquad \text{credit} = 1 - \frac{\text{cost}}{\text{largest cost}}")
    stage.offer_scripts(scripts.for_table, now.counts, now.v)
    if factor == 1:
        return "Both tables give the same kappa. Now multiply the costs."
    return (
        "Kappa has not moved. It depends only on how the costs compare with one another, such as "
        "“this mix-up is twice as bad as that one”."
    )


@lesson.step("Your turn", "Your turn: work out a weighted kappa", minutes=3, uses=INVENTED)
def your_turn() -> str:
    return turns.linear_kappa()


@lesson.summary(
    "Weights say what you mean by agreement",
    COHEN_1968,
    uses=lambda: "" if has_grades() else COHENS,
)
def summary() -> str:
    stage.say(
        "With weights, a mild mix-up earns part of the credit. It does so for guessers too, so "
        "both the raters' score and chance go up."
    )
    now = example.current() if has_grades() else replace(COHEN, weights=RECAP.value)
    result = now.kappa(weighted=True)
    opening = "With part credit they score" if now.weighting else "They agree on"
    kappa_bar(result.observed_agreement, result.chance_agreement, result.estimate, opening).fill()
    if has_grades():
        choose_pattern(now, example.use_weights, f"Weights for the {now.noun.counted(now.n)}")
    else:
        controls.pick("Weights for Cohen's patients", RECAP)
    return (
        "Weights can raise kappa or lower it. Use them when some mix-ups are worse than others, "
        "choose them before you see the ratings, and say which you used."
    )
