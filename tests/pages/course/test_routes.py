"""Routes: where Next leads, what each stop shows, and what the browser keeps of it."""

import re
from urllib.parse import urlencode

import pytest

from pages.course import contents, paper
from pages.course.lesson import SUMMARY
from pages.lessons import report
from pages.practice.exercises import BY_LESSON
from pages.routes import ROUTES, stops
from tests.pages.course import calculator
from tests.pages.driver import (
    choose,
    forward,
    hides_an_answer,
    meaning,
    press,
    returning,
    screens,
    shown,
    steps,
    stored,
    text,
    visit,
)

REHEARSED = {
    "example/pair-table": "90-5_5-0",
    "example/pair-weights": "swap",
    "example/counts-counts": "3-0_2-1_0-3",
    "example/judges-ratings": "a-a_b-b_c-b",
    "example/judges-weights": "linear",
    "example/validity-weights": "0-1-1_1-0-1_1-1-0",
}
TAUGHT_IN = {kind.taught_in for kinds in BY_LESSON.values() for kind in kinds}


def address(app):
    return f"route?{urlencode(app.query_params, doseq=True)}"


def links(app):
    return [(link.proto.page, link.proto.query_string) for link in app.main.get("page_link")]


def test_the_minutes_on_show_are_the_sum_of_the_steps():
    assert ROUTES.keys() == contents.ROUTES.keys()
    for route in ROUTES.values():
        assert route.page.minutes == sum(stop.step.minutes for stop in route.stops.values())
    for slug, page in contents.LESSONS.items():
        own = stops.stop(f"{slug}.{SUMMARY}").lesson.steps.values()
        assert page.minutes == sum(step.minutes for step in own), slug


def test_the_short_course_is_short_has_the_four_turns_and_teaches_before_it_recommends():
    ids = ROUTES["short"].ids
    assert len(ids) <= 30
    assert sum(id.endswith(".your_turn") for id in ids) == 4
    assert not [id for id in ids if id.endswith(SUMMARY)]
    assert ids.index("weights.grades") < ids.index("weights.costs")
    assert ids.index("fleiss.same_raters") < ids.index("fleiss.gaps") < ids.index("choosing.design")


@pytest.mark.parametrize("name", ["report", "short"])
def test_a_student_meets_the_standard_terms(name):
    said = " ".join(map(text, screens("route", f"name={name}"))).casefold()
    terms = "inter-rater reliability", "nominal", "ordinal", "expected agreement", "p value"
    assert [term for term in (*terms, "confidence interval") if f"[{term}]" not in said] == []


def test_the_report_route_never_uses_costs_that_it_does_not_explain():
    assert "costs." not in meaning(app := visit("route?name=report&step=standard_errors.z_and_p"))
    assert "0.492" in meaning(app)
    chosen = {"example/pair-weights": "linear"}
    assert "linear weights" in meaning(returning("route?name=report&step=9", chosen))


def test_next_goes_through_every_part_of_the_paragraph_that_your_data_writes():
    app, explained = visit("route?name=report&step=choosing.reporting"), []
    for part in report.PARTS:
        assert meaning(app) == part.meaning
        explained.append(text(app).partition("The page **Your data**")[2].partition(":gray[")[0])
        assert ("Your data" in app.button("forward").label) == (part is report.PARTS[-1])
        if part is not report.PARTS[-1]:
            forward(app)
    ideas = "ordinal", "linear weights", "score interval", "exact agreement", "permutation test"
    for idea, written, prose in zip(ideas, report.written(), explained, strict=True):
        assert idea in written
        assert idea in prose.casefold()


@pytest.mark.parametrize("name", ["class50", "class90", "cohen", "haley", "mielke"])
def test_each_stop_shows_the_figures_of_its_answer_whatever_was_rehearsed(name):
    app = returning(f"route?name={name}", REHEARSED)
    for label, stop in zip(steps(app), ROUTES[name].stops.values(), strict=True):
        if hides_an_answer(choose(app, label)):
            forward(app)
        assert not app.warning, label
        assert not calculator.mistakes(shown(app)), label
        assert stop.note in text(app)
        assert stop.question in text(app)
        stage = shown(app).replace(stop.answer or "\0", "")
        assert [f for f in re.findall(r"\*\*(.+?)\*\*", stop.answer) if f not in stage] == [], label
    assert {key: stored(app)[key] for key in REHEARSED} == REHEARSED


@pytest.mark.parametrize("name", paper.PAPERS)
def test_a_papers_route_keeps_its_sections_in_order_and_ends_with_every_figure(name):
    _, *middle, _ = ROUTES[name].stops.values()
    assert [stop.section for stop in middle] == sorted(stop.section for stop in middle)
    for app in screens("route", f"name={name}"):
        assert all(toggle.value for toggle in app.toggle if toggle.label == "Show the formula")
    assert all(claim.printed in text(app) for claim in paper.claims_of(paper.PAPERS[name]))


def test_sas_is_credited_with_its_digits():
    assert "| SAS | .41789 |" in text(visit("route?name=haley&step=figures"))


def test_next_and_back_follow_the_route_across_lessons():
    app = forward(visit("route?name=report&step=chance.your_turn"))
    assert app.query_params["step"] in ("weights.grades", ["weights.grades"])
    assert "work out a kappa" in press(app, "Back").title[0].value


def test_a_route_keeps_its_own_place_and_its_steps_count_for_their_lessons():
    kept = stored(forward(visit("route?name=report")))
    kept = stored(forward(returning("route?name=short&step=weights.swap", kept)))
    assert {"seen/report/chance.rate", "seen/chance/the_table", "seen/weights/swap"} <= kept.keys()
    doors = links(returning("home", kept))
    assert ("route", "name=report&step=chance.the_table") in doors
    assert ("route", "name=short&step=paradoxes.prevalence") in doors
    assert ("route", "name=cohen&step=1") in doors


def test_a_finished_lesson_keeps_its_tick_though_it_has_gained_steps():
    app = returning("chance?step=2", {"finished/chance": True, "seen/chance/rate": True})
    assert "1\\. Chance **✓**" in [link.proto.label for link in app.get("page_link")]


def test_a_copied_address_names_each_setting_with_its_lesson():
    sender = visit("route?name=short&step=standard_errors.intervals&table=9-2_3-8")
    sender.slider[0].set_value(80).run()
    assert "standard_errors.level=80" in address(sender)
    assert shown(returning(address(sender), REHEARSED)) == shown(sender)


def test_what_a_stop_brings_stays_at_that_stop_even_after_a_reload():
    reloaded = visit(address(visit("route?name=report&step=standard_errors.intervals")))
    assert "standard_errors.costs=false" not in address(choose(reloaded, steps(reloaded)[1]))


def test_a_tool_leads_back_to_the_stop_after_it():
    kept = stored(forward(visit("route?name=class50")))
    assert kept["place"] == "class50/chance.the_table"
    assert "Back to: A 50-minute class" in [
        b.label for b in returning("rate_together", kept).button
    ]
    assert "Back to" not in str([button.label for button in returning("practice", kept).button])


def test_an_unknown_route_gets_the_three_doors():
    app = visit("route?name=nonesuch")
    assert app.warning
    assert {("route", f"name={name}&step=1") for name in ROUTES} <= set(links(app))


@pytest.mark.parametrize("place", sorted(TAUGHT_IN))
def test_every_step_that_an_exercise_links_to_exists(place):
    assert stops.stop(place.replace("/", ".")).step


@pytest.mark.parametrize("query", ["chance?step=retired", "route?name=short&step=chance.summary"])
def test_a_link_to_no_step_is_noticed(query):
    assert visit(query).warning


def test_the_paper_check_leads_to_each_papers_route():
    assert links(visit("paper_check")) == [("route", f"name={n}&step=1") for n in paper.PAPERS]
