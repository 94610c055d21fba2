"""What every lesson promises."""

import pytest

from pages.course import contents
from tests.pages.driver import (
    choose,
    editors,
    forward,
    go,
    hides_an_answer,
    press,
    screens,
    sound,
    steps,
    stored,
    text,
    visit,
)

CONTROLS = "slider", "select_slider", "selectbox", "radio", "segmented_control", "toggle"


def can_be_moved(app):
    buttons = [button for button in app.main.button if button.key not in ("forward", "backward")]
    return (
        buttons
        or any(chart.proto.id for chart in app.get("vega_lite_chart"))  # with its own slider
        or editors(app)
        or app.get("menu_button")
        or any(getattr(app.main, kind) for kind in CONTROLS)
    )


@pytest.mark.parametrize("slug", contents.LESSONS)
def test_each_step_has_something_to_see_something_to_move_and_a_sentence(slug):
    predictions = code = 0
    for app in screens(slug):
        title = app.title[0].value
        assert not app.warning, title
        assert app.get("vega_lite_chart") or editors(app) or "| --- |" in text(app), title
        assert can_be_moved(app), title
        assert bool(app.info) != hides_an_answer(app), title
        predictions += hides_an_answer(app)
        code += "The code that computes this" in text(app)
    assert 3 <= len(steps(app)) <= 7
    assert predictions
    assert code or slug == "choosing"
    assert "Take away" in text(app)
    assert "Printed" in text(app)
    assert stored(app)[f"finished/{slug}"]


@pytest.mark.parametrize("slug", contents.PAGES)
def test_every_slider_at_its_ends_and_every_option(slug):
    for app in screens(slug):
        for n in range(len(app.slider)):
            for end in ("min", "max"):
                slider = app.slider[n]
                assert sound(slider.set_value(type(slider.value)(getattr(slider, end))).run()).title
        for option in [option for group in app.segmented_control for option in group.options]:
            if any(option in group.options for group in app.segmented_control):
                assert choose(app, option).title


def test_a_prediction_hides_its_answer_until_it_is_answered_or_skipped():
    app = visit("chance?step=guessing")
    assert "41%" not in text(app)
    assert "You chose “Under 15%”. The answer is **“35% to 54%”**" in text(press(app, "Under 15%"))
    assert stored(app)["guess/chance-blind"] == "Under 15%"
    assert "you were right" in text(press(visit("chance?step=3"), "35% to"))
    skipped = text(forward(visit("chance?step=3")))
    assert "The answer is" in skipped
    assert "You chose" not in skipped


def test_the_projector_hides_what_its_owner_answered_before_and_back_hides_it_again():
    app = press(visit("chance?step=3"), "Under 15%")
    assert hides_an_answer(sound(app.toggle[0].set_value(True).run()))
    assert "To imitate guessing" not in text(forward(app))
    assert not hides_an_answer(app)
    assert hides_an_answer(press(app, "Back"))


def test_a_link_leaves_the_saved_example_alone_until_an_edit():
    app = visit("weights?table=5-1_2-6&names=a%09b")
    assert "Kappa: 0.571" in text(choose(go(app, "chance"), "5 Kappa"))
    assert not [key for key in stored(app) if key.startswith("example/")]
    press(choose(go(app, "weights"), "5 Any table"), "Linear")
    assert stored(app)["example/pair-table"] == "5-1_2-6"


def test_the_code_on_show_is_the_papers_formula():
    app = visit("weights?step=2")
    app.session_state["The code that computes this"] = True
    assert "return 1 - q_o / q_c" in text(sound(app.run()))
