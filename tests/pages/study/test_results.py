"""Your data below the plan: the result, the choices, and where they may and may not go."""

import io
import re

import krippendorff
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats import inter_rater

import kappa_core as kc
from pages.course.datasets import FOLDER
from pages.kit.text import fixed, span
from pages.study import coefficients, handover
from pages.study.source import Source
from tests.pages.driver import ROOT, choose, go, labelled, sound, text, visit
from tests.pages.study import filling

INPUTS = ROOT / "tests/reading/inputs"
FIRST, SECOND = [1, 2, 3, 3, 1, 2, 3, 1, 2, 1] * 3, [1, 2, 3, 2, 1, 3, 3, 1, 2, 3] * 3
CODES = "\n".join(["Ann,Bob", *(f"{a},{b}" for a, b in zip(FIRST, SECOND))]).encode()
PANELS = (
    "Why the raters disagree",
    "The table, and each category",
    "Pairs of raters, and each rater left out",
    "Other coefficients",
    "Subjects to discuss",
    "Raters against a reference",
    "Did agreement improve?",
)


def upload(app, name, content=None):
    return filling.upload((name, content) if content else name, app=app)


def select(app, label, option):
    return sound(labelled(app.selectbox, label).set_value(option).run())


def kappa(weights=None):
    return f"{cohen_kappa_score(FIRST, SECOND, weights=weights):.3f}"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("one-category-only.csv", "0/0"),
        ("one-rater-constant.csv", "gave every subject the same rating"),
        ("high-agreement-negative-kappa.csv", "prevalence"),
        ("interval-above-one.csv", "It passes 1"),
        ("test-and-interval-disagree.csv", f"one-sided P = {19 / 130:.4f} (exact"),
        ("fleiss-interval-from-null-se.csv", "SE 0.13"),
        ("blank-cells.csv", "3 had too few ratings"),
    ],
)
def test_awkward_results_are_explained(name, expected):
    assert expected in text(upload(visit("your_data"), name))


def test_ordered_words_are_weighted_unasked_and_a_choice_survives_a_change_of_page():
    app = upload(visit("your_data"), "low-medium-high.csv")
    assert "as ordinal and had 3 categories (low, medium, high)" in text(app)
    assert "quadratic weights: 0.753" in text(choose(app, "Quadratic"))
    assert "quadratic weights: 0.753" in text(go(go(app, "chance"), "your_data"))


@pytest.mark.parametrize(
    "typed",
    ["0 1 4\n1 0 1\n4 1 0", "1\t0,75\t0\n0,75\t1\t0,75\n0\t0,75\t1", "0,1,4\n1,0,1\n4,1,0\n"],
)
def test_weights_can_be_typed_on_either_scale(typed):
    app = choose(upload(visit("your_data"), "low-medium-high.csv"), "Custom")
    for typing, expected in ("0 1\n1", "square table"), (typed, "custom weights: 0.753"):
        assert expected in text(
            sound(labelled(app.text_area, "Type a row").set_value(typing).run())
        )


def test_the_next_file_inherits_no_choice_and_none_enters_the_address():
    app = choose(choose(upload(visit("your_data"), "low-medium-high.csv"), "Quadratic"), "99%")
    select(app, "Coefficient", "Fleiss's kappa")
    assert "Fleiss's kappa, quadratic weights" in text(app)
    assert not app.query_params
    shown = text(upload(app, "codes.csv", CODES))
    assert f"Cohen's kappa: {kappa()}" in shown
    assert "95% interval" in shown
    assert not app.query_params


def test_a_link_sets_the_choices_of_the_first_file_only():
    app = upload(visit("your_data?weights=quadratic&level=90"), "codes.csv", CODES)
    assert f"quadratic weights: {kappa('quadratic')}\n90% interval" in text(app)
    assert not app.query_params
    assert f"Cohen's kappa: {kappa()}\n95% interval" in text(upload(app, "next.csv", CODES + b"\n"))


@pytest.mark.parametrize("weights", ["none", "linear", "quadratic", "custom"])
def test_an_examples_choices_are_in_its_address_and_reach_no_file(weights):
    app = visit(f"your_data?from=example&weights={weights}&level=99")
    assert ("unweighted" if weights == "none" else f"{weights} weights") in text(app)
    assert "99% interval" in text(app)
    assert "level" not in choose(app, "95%").query_params
    assert "weights" in app.query_params
    assert f"Cohen's kappa: {kappa()}" in text(
        upload(choose(app, "Upload a file"), "codes.csv", CODES)
    )


STUDY = pd.read_csv(FOLDER / "examples/study.csv")
VARIABLES = list(STUDY.columns[3:])
ORDERS = {"tone": ["negative", "neutral", "positive"], "prominence": ["low", "medium", "high"]}


def codes(variable, round=1):
    """The example's ratings as positions, a column for each coder."""
    wide = STUDY[STUDY["round"] == round].pivot(index="article", columns="coder", values=variable)
    order = ORDERS.get(variable, sorted(STUDY[variable].unique()))
    return wide.map(order.index)


def rounded(value):
    return pytest.approx(value, abs=0.000501)


def the_study(address=""):
    return visit(f"your_data?from=example&example=study{address}")


def opened(app, *panels, then=None):
    """AppTest cannot click a panel, and forgets it after each run."""
    source = app.session_state["sources"][dict(app.query_params).get("from", "upload")]
    if then:
        label, value = then
        labelled([*app.selectbox, *app.multiselect, *app.radio, *app.checkbox], label).set_value(
            value
        )
    for panel in panels:
        app.session_state[source.key(panel)] = True
    return sound(app.run())


def lines(app, table=0):
    """A table's rows, by the first column that is not a button."""
    rows = [[cell for cell in row if cell != "Open"] for row in app.dataframe[table].value.values]
    return {name: rest for name, *rest in rows}


def test_the_table_gives_each_variable_its_own_weights_and_a_row_even_with_no_kappa():
    app = the_study()
    table = lines(app)
    assert list(table) == VARIABLES
    assert table["frame"][2:] == ["60", "3", "71.7%", "Conger's kappa, unweighted"]
    assert table["tone"][-1] == "Conger's kappa, linear weights"
    assert table["correction"][0] == "none"
    assert "Invented" in app.selectbox[0].label
    app = choose(select(app, "Variable", "tone"), "Quadratic")
    assert [name for name, row in lines(app).items() if row != table[name]] == ["tone"]


def test_a_coefficient_for_every_variable_is_that_of_other_software():
    app = the_study("&coefficient=fleiss_kappa&weights=none")
    for variable in VARIABLES[:-1]:
        counts, _ = inter_rater.aggregate_raters(codes(variable))
        assert float(lines(app)[variable][0]) == rounded(inter_rater.fleiss_kappa(counts))
    for level in "ordinal", "interval":
        table = lines(select(app, "Coefficient for every", f"Krippendorff's alpha, {level}"))
        for variable in VARIABLES[:-1]:
            own = level if variable in ORDERS else "nominal"
            alpha = krippendorff.alpha(codes(variable).T, level_of_measurement=own)
            assert float(table[variable][0]) == rounded(alpha)


def test_headline_paragraph_and_snippet_follow_each_coefficient_and_no_message_speaks_python():
    app, data = visit("your_data?from=example"), kc.read_ratings(FOLDER / "examples/wide.csv")
    for name in coefficients.allowed(data):
        opened(app, *PANELS[:5], then=("Coefficient", coefficients.TITLES[name]))
        weights = None if name in coefficients.METRICS else "linear"
        result = coefficients.function(name)(data, weights)
        paragraph, references, snippet = (code.value for code in app.code[-3:])
        assert app.metric[0].value == f"{result.estimate:.3f}"
        assert re.search(rf"{result.name}.* was {result.estimate:.3f} \(95% CI", paragraph)
        citations = re.findall(r"(?:\(|; )([A-Z][a-z]+)[^();]*, (\d{4})", paragraph)
        listed = re.findall(r"^(\w+),.*?\((\d{4})\)", references, re.MULTILINE)
        assert sorted(listed) == sorted(set(citations))
        assert len(listed) > 2
        assert f"kc.{result.id}" in snippet
        assert not re.search(
            r"\w_\w|\w=[\[\"]|kc\.", text(app).replace(snippet, "").replace("\\", "")
        )


def test_why_they_disagree_names_the_confusion_and_the_rater_who_leans():
    frame, app = codes("frame"), the_study()
    times = ((frame.Ann == 3) & (frame.Ben == 3) & (frame.Cy == 2)).sum()
    said = f"Cy says “human” where the others say “moral”, {times} times."
    assert said in text(opened(app, PANELS[0], then=("Variable", "frame")))
    assert "Ben leans towards “negative”" in text(opened(app, PANELS[0], then=("Variable", "tone")))


def test_raters_are_judged_against_a_reference_and_compared():
    app, tone = opened(the_study(), *PANELS[5:]), codes("tone")
    opened(app, *PANELS[5:], then=("The reference", ["Ann"]))
    ben, cy = (cohen_kappa_score(tone.Ann, tone[name], weights="linear") for name in ("Ben", "Cy"))
    assert lines(app, 1)["Cy: tone"][3] == f"{cy:.3f}"
    opened(app, *PANELS[5:], then=("What do you want", "raters"))
    assert lines(app, 2)["tone"][:3] == [f"{ben:.3f}", f"{cy:.3f}", f"{cy - ben:.3f}"]
    opened(app, *PANELS[5:], then=("Leave Ann out", True))
    assert lines(app)["tone"][0] == f"{cohen_kappa_score(tone.Ben, tone.Cy, weights='linear'):.3f}"
    assert "was measured without “Ann”." in text(app)


def test_the_snippet_of_a_whole_study_prints_the_table(monkeypatch, capsys):
    app = opened(the_study("&coefficient=ordinal_alpha&level=90"), PANELS[5])
    opened(app, PANELS[5], then=("The reference", ["Ann"]))
    opened(app, PANELS[5], then=("Leave Ann out", True))
    monkeypatch.chdir(FOLDER / "examples")
    exec(app.code[-1].value, {})
    printed = [line.rsplit(maxsplit=3) for line in capsys.readouterr().out.splitlines()]
    assert [name for name, *_ in printed] == VARIABLES[:-1]
    for name, value, *interval in printed:
        assert lines(app)[name][:2] == [fixed(float(value)), span(*map(float, interval))]


def change(variable, paired):
    rounds = (kc.conger_kappa(kc.Ratings.from_frame(codes(variable, n))) for n in (1, 2))
    found = kc.compare(*rounds, paired=paired)
    return [f"{found.estimate:.3f}", "{:.3f} to {:.3f}".format(*found.interval)]


def test_one_upload_compares_both_rounds_of_every_variable():
    app = opened(the_study(), PANELS[6])
    assert lines(app, 1)["local angle"][2:4] == change("local angle", paired=True)
    assert re.search("Agreement rose on .*local angle", text(app))
    opened(app, PANELS[6], then=("Which subjects", False))
    assert lines(app, 1)["local angle"][2:4] == change("local angle", paired=False)


def round_as_file(round, named=True):
    wide = codes("local angle", round).sample(frac=1, random_state=round)
    return f"round {round}.csv", wide.to_csv(index=named).encode(), "text/csv"


@pytest.mark.parametrize("named", [True, False])
def test_two_files_are_paired_by_name_and_never_by_position(named):
    app = opened(upload(visit("your_data"), *round_as_file(1, named)[:2]), PANELS[6])
    app.file_uploader[1].set_value([round_as_file(2, named)])
    assert not opened(app, PANELS[6]).dataframe
    labelled(app.button, "Show the result").click()
    assert not opened(app, PANELS[6]).dataframe
    opened(app, PANELS[6], then=("Which subjects", True))
    if not named:
        assert "subjects need a name in both" in text(app)
        opened(app, PANELS[6], then=("Which subjects", False))
    assert lines(app)["Ratings"][2:4] == change("local angle", paired=named)


def test_each_of_two_files_gets_half_of_the_limits(monkeypatch):
    app = opened(upload(visit("your_data"), "codes.csv", CODES), PANELS[6])
    monkeypatch.setattr(kc.reading, "MAX_RATINGS", 2 * 60)
    app.file_uploader[1].set_value([round_as_file(2)])
    assert "round 2.csv is too large to compare" in text(opened(app, PANELS[6]))
    assert "other file" not in app.session_state["sources"]["upload"].state
    monkeypatch.setattr(kc.reading, "MAX_RATINGS", 2 * 59)
    assert "codes.csv is too large to compare" in text(opened(app, PANELS[6]))


def test_two_sheets_are_compared():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for round, name in enumerate(["Before", "After"], 1):
            codes("local angle", round).to_excel(writer, sheet_name=name)
    app = filling.fill(filling.drop(("both.xlsx", book.getvalue())), ("After", False))
    labelled(opened(filling.accept(app), PANELS[6]).button, "Show the result").click()
    opened(app, PANELS[6])
    opened(app, PANELS[6], then=("Which subjects", True))
    assert lines(app)["Ratings"][2:4] == change("local angle", paired=True)


def test_variables_that_stand_for_two_rounds_are_compared():
    app = opened(opened(the_study(), PANELS[6]), PANELS[6], then=("What do you want", "variables"))
    opened(app, PANELS[6], then=("The variables of the first", ["local angle"]))
    opened(app, PANELS[6], then=("The variables of the second", ["has photo"]))
    before, after = (lines(app)[name][0] for name in ("local angle", "has photo"))
    assert lines(app, 1)["local angle → has photo"][:2] == [before, after]


@pytest.mark.parametrize(
    ("labels", "items"),
    [
        (["+", "-", "NA", "=1+1"], ["x"] * 12),
        (["1", "2", "3", "99"], [*range(10), "", "Total"]),
        (["AA", "Aa", "N/A", "None"], ["1", "1.0", *"aAbcdefghi"]),
    ],
)
def test_a_rooms_ratings_arrive_with_its_own_coefficient_and_figure(labels, items, monkeypatch):
    rows = np.random.default_rng(0).integers(-1, 4, (12, 5))
    rows[3], rows[:, 2], rows[:, 4] = kc.MISSING, kc.MISSING, 1
    raters = [f"Rater {i + 1}" for i in range(5)]
    ratings = kc.Ratings.from_codes(rows, kc.Scale.declared(labels), raters, items)
    handed = []
    monkeypatch.setattr(handover.st, "switch_page", lambda *_, **__: None)
    monkeypatch.setattr(
        handover, "hand_in", lambda *parts: handed.append(Source(*parts, accepted=True))
    )
    handover.open_ratings("class.csv", ratings, kc.fleiss_kappa, "linear")
    app = visit("your_data?from=class")
    app.session_state["sources"] = {"class": handed[0]}
    result = kc.fleiss_kappa(ratings, "linear")
    expected = f"Fleiss's kappa, linear weights: {fixed(result.estimate)}\n95% interval (score): "
    assert expected + span(*result.confidence_interval()) in text(sound(app.run()))
