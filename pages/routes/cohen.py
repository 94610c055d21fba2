"""Cohen (1968), for a seminar."""

from functools import partial

from pages.course import example, paper
from pages.course.claims import KELLEY
from pages.course.shelf import TRYING
from pages.kit.settings import SettingValues
from pages.lessons import standard_errors, validity, weights

from .stops import COHENS_TABLE, figures, seminar, stop

_on_table_1 = partial(stop, settings=COHENS_TABLE)
_PRINTED_COSTS: SettingValues = {validity.WEIGHTS: validity.WEIGHTS.default}
_REWORKED = paper.claims_of([KELLEY])

ROUTE = seminar(
    "cohen",
    "Cohen (1968): Weighted kappa",
    "We know this paper only at second hand, from [Kelley]'s reworking of it. These parts follow "
    "his account. The headings are ours, and the paper's own sections may differ.",
    [
        _on_table_1(
            "chance.multiplying",
            section="1. The example",
            note="Two judges sort 200 patients into three diagnoses. [Table 1] gives each cell's "
            "share of the patients, and the share that chance would put there.",
            question="Do real judges ever guess like this?",
            answer="Hardly. The product of the margins is a yardstick, and not a theory of "
            "judging.",
        ),
        _on_table_1(
            "chance.kappa",
            section="2. Plain kappa",
            note="The kappa of 1960 takes chance out of the agreement, but treats every "
            "disagreement as equally bad.",
        ),
        _on_table_1(
            "weights.costs",
            section="3. Weights",
            note="Some mix-ups are graver than others, so each cell gets a cost.",
            question="Who should set the costs, and on what grounds?",
            answer="Those who know what each mix-up leads to, and before any rating is seen.",
        ),
        stop(
            "weights.adding_up",
            {**COHENS_TABLE, weights.UNIT: "shares", weights.CELLS: 6},
            section="3. Weights",
            note="Weighted kappa sets the judges' average cost against the average cost of chance. "
            "Cohen works in shares of the patients.",
        ),
        stop(
            "weights.swap",
            section="4. Weights can lower kappa",
            note="Chance is charged with the same weights, so kappa can go either way. The weights "
            "are part of what agreement means.",
            question="Can you compare two studies that used different weights?",
            answer="No. Here the very same ratings give **0.348** and **0.574**.",
        ),
        _on_table_1(
            "weights.credit",
            section="5. Cost or credit",
            note="The weights can be written as costs for disagreeing or as credit for agreeing. "
            "Multiplying all the costs by one number changes nothing.",
        ),
        _on_table_1(
            "standard_errors.cohens_formulas",
            section="6. Standard errors",
            note="Formula 10 is for a confidence interval, and Formula 13 for a test against "
            "chance.",
            question="Why are there two formulas?",
            answer="An interval asks how kappa varies for these judges, and a test asks how it "
            "would vary for guessers. Here they give **0.0901** and **0.0916**.",
        ),
        stop(
            "standard_errors.your_turn",
            {standard_errors.CASE: "cohen"},
            section="6. Standard errors",
            note="He goes 1.96 standard errors each way, which we often round to 2.",
        ),
        stop(
            "standard_errors.formulas_of_1969",
            {**COHENS_TABLE, standard_errors.SIZE: 0},
            section="6. Standard errors",
            note="This is not in the paper. Fleiss, Cohen and Everitt replaced both of its "
            "formulas a year later.",
            question="Which z should a report give?",
            answer="The one from the null SE, **5.82**, since the test supposes that they guess.",
        ),
        stop(
            "correlation.equal_habits",
            {TRYING: example.EQUAL_TOTALS},
            section="7. Kappa and correlation",
            note="If the weights are quadratic and the judges have the same habits, weighted kappa "
            "equals the correlation between their scores.",
            question="When would r flatter two raters?",
            answer="When one scores higher than the other, or uses more of the scale.",
        ),
        stop(
            "validity.cohens_costs",
            _PRINTED_COSTS,
            section="8. Validity",
            note="[Table 1] is read again, as a computer checked against a panel. Now a mistake in "
            "one direction may cost more than the same mistake in the other.",
        ),
        stop(
            "validity.turned_round",
            _PRINTED_COSTS,
            section="8. Validity",
            note="The printed results follow only from the transposed costs.",
        ),
        stop(
            "validity.evidence",
            section="8. Validity",
            note="The paper does not settle where the turn happened.",
            question="Which slip do you think it was?",
            answer="The numbers cannot say, since all three give **0.353**.",
        ),
        figures(
            "kelley",
            "Kelley's figures",
            "Kelley's reworking, beside ours",
            [c for c in _REWORKED if c.place == "Table 1" and not c.id.endswith("-costs")],
            note="[Kelley] works Cohen's table again, with the standard errors of 1969.",
            section="9. A modern reworking",
        ),
    ],
    "The printed results of the validity example follow only if the rows and columns of its "
    "weights are swapped.",
)
