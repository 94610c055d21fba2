import ast
import re
from functools import cache
from itertools import combinations
from operator import add, mul, sub, truediv

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import fleiss_kappa

import kappa_core as kc
from pages.practice import sets
from pages.practice.exercises import BY_LESSON, designs
from pages.practice.exercises.dice import Dice
from pages.practice.questions import Calculation, Guess, Selection, read_number
from pages.practice.sets import SetName
from pages.practice.worksheet import worksheet

OPERATIONS = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv, ast.Pow: pow}
KINDS = {kind.id: kind for kinds in BY_LESSON.values() for kind in kinds}


@cache
def drawn(id, times=20):
    return [KINDS[id].drawn(str(seed)) for seed in range(times)]


def arithmetic(working, decimals=12):
    """A worked solution's own sum, by a student who rounds each figure met on the way."""

    def value(node, last=False):
        match node:
            case ast.BinOp(left, operation, right):
                result = OPERATIONS[type(operation)](value(left), value(right))
            case ast.Call(args=[under_the_root]):
                result = value(under_the_root) ** 0.5
            case _:
                return ast.literal_eval(node)
        return result if last else round(result + 1e-13, decimals)

    for written, python in {"×": "*", "÷": "/", "−": "-", "²": "**2", "√": "sqrt"}.items():
        working = working.replace(written, python)
    return value(ast.parse(working, mode="eval").body, last=True)


def check_calculation(question):
    assert question.mark(round(question.answer, question.decimals), {}).right
    if not question.working.startswith("The cell"):
        for decimals in (2, 3, 4, 12):
            own = round(arithmetic(question.working, decimals), question.decimals)
            assert question.mark(own, {}).right, (question.working, decimals)
    if question.formula:
        exact = [getattr(part, "answer", part) for part in question.parts]
        assert question.formula(*exact) == pytest.approx(question.answer)
    for slip in question.slips:
        assert question.mark(round(slip.value, 4), {}) == (False, slip.comment, slip.name)


@pytest.mark.parametrize("id", KINDS)
def test_workings_add_up_and_every_slip_is_named(id):
    for question in (q for exercise in drawn(id) for q in exercise.questions):
        if isinstance(question, Calculation):
            check_calculation(question)
        elif isinstance(question, Guess):
            assert question.mark(question.answer + 0.1, {}).right
            assert question.mark(question.slip.value, {}).slip == question.slip.name
        else:
            marks = [question.mark(i, {}) for i in range(len(question.options))]
            assert [i for i, mark in enumerate(marks) if mark.right] == [question.answer]
            assert all(mark.comment for mark in marks)
            assert len({option.text for option in question.options}) == len(marks) > 2


def counts_on_show(exercise):
    return exercise.table.to_numpy()[:-1, 1:].astype(int)


@pytest.mark.parametrize("id", ["cohen", "rare", "weighted"])
def test_kappa_of_the_table_on_show_is_scikit_learns(id):
    for exercise in drawn(id):
        counts = counts_on_show(exercise)[:, :-1]
        far = re.search(r"two apart costs (\d)", exercise.story)
        weights = far and {"2": "linear", "4": "quadratic"}[far[1]]
        ana, ben = np.indices(counts.shape).reshape(2, -1)
        kappa = cohen_kappa_score(ana, ben, weights=weights, sample_weight=counts.ravel())
        assert exercise.questions[2].answer == pytest.approx(kappa)


def test_fleiss_kappa_of_the_table_on_show_is_statsmodels():
    for exercise in drawn("fleiss"):
        assert exercise.questions[2].answer == pytest.approx(fleiss_kappa(counts_on_show(exercise)))


def test_the_designs_agree_with_the_librarys_advice():
    panel = np.array([[0, 0, 1], [1, 1, 1], [0, 0, 0], [1, 0, 1]])
    sparse = [[i % 2 if (j - i) % 12 < 2 + i % 3 else None for j in range(12)] for i in range(60)]
    advised = {
        "cohen": kc.Ratings.from_frame(panel[:, :2]),
        "conger": kc.Ratings.from_frame(panel),
        "fleiss": kc.Ratings.from_frame(panel).to_counts(),
        "alpha": kc.Ratings.from_frame(sparse),
    }
    for id, data in advised.items():
        assert id in kc.recommend(data).coefficient.__name__
        assert id not in designs.DESIGNS[id].rivals


@pytest.mark.parametrize("id", ["cohen", "rare", "weighted", "asymmetric", "fleiss", "unanimous"])
@pytest.mark.parametrize("decimals", [2, 3])
def test_working_from_rounded_answers_that_were_marked_right_is_right(id, decimals):
    for exercise in drawn(id, 100):
        observed, chance, kappa = exercise.questions[:3]
        first, second = (round(question.answer, decimals) for question in (observed, chance))
        assert observed.mark(first, {}).right and chance.mark(second, {}).right
        costs = id in ("weighted", "asymmetric")
        own = 1 - first / second if costs else (first - second) / (1 - second)
        assert kappa.mark(round(own, 2), {}).right


def test_rounding_each_cells_cost_is_right_and_so_is_what_follows_from_it():
    observed, chance, kappa = sets.draw(SetName(("weights",), 1)).entries[2].exercise.questions
    assert observed.mark(1.14, {}).right and chance.mark(1.33, {}).right
    assert kappa.mark(round(1 - 1.14 / 1.33, 3), {}).right
    assert not chance.mark(1.34, {}).right


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (0.93, [0.93], [0.94, 0.92, 0.934, 0.9]),
        (0.4568, [0.46, 0.457, 0.456, 0.4568], [0.45, 0.47, 0.5]),
        (0.125, [0.12, 0.13, 0.125], [0.11, 0.14]),
        (-0.004, [0, -0.004], [-0.01, 0.004]),
    ],
)
def test_only_a_correct_rounding_is_right(answer, right, wrong):
    question = Calculation("", "", "", answer)
    assert [value for value in right + wrong if question.mark(value, {}).right] == right


def test_a_mistake_carried_on_is_named_and_not_right():
    observed, chance, kappa = drawn("cohen")[0].questions
    earlier = {observed: observed.answer, chance: 0.05}
    mark = kappa.mark(round((observed.answer - 0.05) / 0.95, 2), earlier)
    assert (mark.right, mark.slip) == (False, "Carried an earlier mistake on")
    assert not kappa.mark(77, {observed: 1, chance: 1}).right  # their working divides by 0


def test_the_ways_to_type_a_number():
    assert {read_number(t) for t in ["0.45", " .45 ", "0,45", "45%", "45 %", "9/20"]} == {0.45}
    assert read_number("−0.2") == -0.2
    assert {read_number(t) for t in ["", "nan", "inf", "1e9", "1/0", "0.4.5", "0 4", "9" * 20]} == {
        None
    }


def test_no_set_repeats_a_kind_and_each_topic_has_its_turn():
    choices = [*combinations(BY_LESSON, 1), *combinations(BY_LESSON, 2), tuple(BY_LESSON)]
    for topics in choices:
        for number in range(1, 21):
            kinds = sets.kinds(SetName(topics, number))
            assert len(set(kinds)) == len(kinds) <= max(8, len(topics))
            assert all(set(kinds) & set(BY_LESSON[topic]) for topic in topics)


def test_the_lesson_plans_set_has_its_eight_exercises():
    assert len(sets.draw(SetName(("chance",), 50)).entries) == 8


def test_practices_key_does_not_answer_the_homework_of_the_same_number():
    practice, homework = (sets.draw(SetName(("chance",), 50, use)) for use in (False, True))
    assert (
        practice.entries[4].exercise.table.to_csv() != homework.entries[4].exercise.table.to_csv()
    )


def test_the_dice_are_fair():
    dice = Dice("fair")
    wholes = np.bincount([dice.whole(0, 3) for _ in range(8000)]) / 8000
    categories = np.bincount([dice.category([1, 3, 6]) for _ in range(8000)]) / 8000
    assert wholes == pytest.approx([0.25] * 4, abs=0.02)
    assert categories == pytest.approx([0.1, 0.3, 0.6], abs=0.02)
    assert len({tuple(dice.shuffled("abc")) for _ in range(100)}) == 6


def test_only_the_key_holds_the_answers():
    exercises = sets.draw(SetName(("chance",), 3))
    sheet, key = (worksheet(exercises, answers=answers) for answers in (False, True))
    for question in exercises.questions:
        if not isinstance(question, Selection):
            assert question.solution in key
            assert question.solution not in sheet
    assert "Kappa worksheet: Chance, set 3" in sheet
    assert sheet.count("<section>") == 8
    assert "data:image/svg+xml" in sheet
