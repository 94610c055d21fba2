"""The four sums that the student works out. The answers here were worked by hand."""

from itertools import product

import pytest

from tests.pages.course import calculator
from tests.pages.driver import (
    forward,
    meaning,
    pictured,
    press,
    returning,
    shown,
    sound,
    stored,
    text,
    visit,
)

ANSWERS = {
    "chance": ["16/20", "70%", "0,6", ".42", "0.12", "0.54", "0.57"],
    "weights": ["2", "6", "5", "10", "21", "41", "0.49"],
    "fleiss": ["10", "4", "6", "0.67", "0.6", "0.52", "0.31"],
}


def answer(app, *typed):
    for each in typed:
        app.text_input[0].set_value(each)
        press(app, "Check")
    return app


@pytest.mark.parametrize(
    ("slug", "kappa"), [("chance", "0.565"), ("weights", "0.488"), ("fleiss", "0.306")]
)
def test_right_answers_lead_to_kappa_which_is_hidden_until_then(slug, kappa):
    app = visit(f"{slug}?step=your_turn")
    for typed in ANSWERS[slug]:
        assert kappa not in shown(app)
        assert meaning(answer(app, typed)).startswith("**Right."), typed
    assert f"**{kappa}**" in meaning(app)
    assert not calculator.mistakes(shown(app))
    assert "Next step" in app.button("forward").label


@pytest.mark.parametrize(
    ("slug", "line", "typed", "named"),
    [
        ("chance", 0, "0.55", "only the first cell"),
        ("chance", 0, "80", "That is the percentage"),
        ("chance", 0, "0.1", "too low. They agree in the cells"),
        ("chance", 1, "0.6", "Rater 1 has the rows"),
        ("chance", 3, "0.65", "Do not average"),
        ("chance", 6, "0.26", "Now divide"),
        ("chance", 6, "a lot", "Type one number"),
        ("weights", 0, "3", "Count the steps"),
        ("weights", 2, "250", "Now divide"),
        ("weights", 6, "0.51", "take it away from 1"),
        ("fleiss", 1, "3", "smaller group"),
        ("fleiss", 6, "0.67", "first takes chance away"),
    ],
)
def test_a_slip_is_named_and_the_line_stays(slug, line, typed, named):
    app = answer(visit(f"{slug}?step=your_turn"), *ANSWERS[slug][:line], typed)
    assert named in app.warning[0].value
    assert text(app).count("✓") == line


def test_a_second_press_on_check_leaves_the_advice_on_the_first():
    app = answer(visit("chance?step=your_turn"), "0.55", "")
    assert "only the first cell" in app.warning[0].value


@pytest.mark.parametrize(
    ("case", "answers", "needed"),
    [("invented", ["0.18", "0.48", "0.84"], "0.60"), ("cohen", ["0.18", "0.17", "0.53"], "0.40")],
)
def test_an_interval_and_what_it_allows(case, answers, needed):
    app = answer(visit(f"standard_errors?case={case}"), *answers)
    assert "Pick an answer first" in text(press(app, "Check"))
    app.radio[0].set_value(f"It is above {needed}.")
    assert f"could be below {needed}" in text(press(app, "Check"))
    app.radio[0].set_value(app.radio[0].options[1])
    assert "leaves out 0" in meaning(press(app, "Check"))


def test_the_picture_fills_in_as_the_lines_are_done():
    app = visit("chance?step=your_turn")
    assert "They agree on ?" in pictured(app)
    assert "They agree on 80%\nChance: ?" in pictured(answer(app, "0.8"))
    assert "Chance: 54%" in pictured(answer(app, *ANSWERS["chance"][1:6]))
    assert "Kappa: ?" in pictured(app)


@pytest.mark.parametrize(("round_", "square"), [*product([0, 2, 6], [0, 1, 4])])
def test_the_sum_is_on_the_students_own_shapes_however_they_rated_them(round_, square):
    """Of those that the second rater calls round, and square, the student calls so many round."""
    left = {"0": round_, "1": square}
    answers = ""
    for theirs in "0110101000":
        left[theirs] -= 1
        answers += "0" if left[theirs] >= 0 else "1"
    p_o, mine = (round_ + 4 - square) / 10, (round_ + square) / 10
    p_c = 0.6 * mine + 0.4 * (1 - mine)
    lines = p_o, mine, 0.6, 0.6 * mine, 0.4 * (1 - mine), p_c, (p_o - p_c) / (1 - p_c)
    app = visit(f"chance?answers={answers}&step=your_turn")
    assert "that you rated" in text(app)
    assert text(answer(app, *(f"{value:.2f}" for value in lines))).count("✓") == 7


def test_a_students_lines_outlast_a_reload_and_the_projector_starts_afresh():
    kept = stored(press(answer(visit("weights?step=your_turn"), "2"), "Show me"))
    assert text(returning("route?name=short&step=weights.your_turn", kept)).count("✓") == 2
    app = returning("weights?step=your_turn&present=true", kept)
    for line in range(7):
        assert text(app).count("✓") == line
        forward(app)
    assert "**0.488**" in meaning(app)
    assert stored(app)["worked/weights"] == 2
    assert "Weights say" in forward(app).title[0].value


@pytest.mark.parametrize("damaged", ["x", -3, 99, [1]])
def test_whatever_the_browser_holds_the_step_opens(damaged):
    assert sound(returning("fleiss?step=your_turn", {"worked/fleiss": damaged})).info


def test_a_second_press_after_a_right_answer_keeps_the_praise():
    app = answer(visit("chance?step=your_turn"), "16/20", "")
    assert meaning(app).startswith("**Right.") and not app.warning
