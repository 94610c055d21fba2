"""Invented files, each standing for a fault that people report against other tools."""

import csv
import json
from pathlib import Path

import pytest

import kappa_core as kc
from kappa_core.reading import LAYOUTS, Ambiguity, read_ratings, read_study

INPUTS = Path(__file__).parent / "inputs"
EXAMPLES = Path(__file__).parents[2] / "data" / "examples"
CASES = list(csv.DictReader((INPUTS / "expected.csv").read_text().splitlines()))


def confirmed(source):
    """The ratings by the first answer to any question, and how many questions that took."""
    plan = {}
    for asked in range(3):
        try:
            return read_study(source, **plan), asked
        except Ambiguity as doubt:
            plan |= next(iter(doubt.answers.values()))
    raise AssertionError("More than two questions.")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_file_gives_its_expected_result(case):
    study, asked = confirmed(INPUTS / case["file"])
    found = [*study.values()]
    if case["answer"]:
        found.append(read_ratings(INPUTS / case["file"], **json.loads(case["answer"])))
    assert asked < 2
    statistic = getattr(kc, case["statistic"])
    for data in found:
        if case["expected"] == "undefined":
            with pytest.raises(kc.KappaError):
                statistic(data)
        else:
            result = statistic(data, weights=case["weights"] or None)
            assert result.estimate == pytest.approx(float(case["expected"]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_example_states_its_layout_except_that_counts_could_be_ratings(layout):
    study, asked = confirmed(EXAMPLES / f"{layout}.csv")
    assert (study.layout, asked) == (layout, layout == "counts")
    assert read_study(EXAMPLES / f"{layout}.csv", layout=layout).size == study.size


FORMS = {
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "sep line": lambda text: ("sep=;\n" + text.replace(",", ";")).encode(),
    "Windows title": lambda text: f"Étude, été 2024\n\n{text.replace(',', ';')}".encode("cp1252"),
    "details above": lambda text: f"My study\nYear,2024\n\n{text}".encode(),
    "footnote": lambda text: f"{text}\nNote: rated blind, in one sitting\n".encode(),
    "capitals": lambda text: text.upper().encode(),
    "padding": lambda text: text.replace(",", " , ").encode(),
    "empty rows and columns": lambda text: ("," + text.replace("\n", ",\n,,\n,")).encode(),
    "remarks": lambda text: text.replace("\n", ",ok\n").replace(",ok", ",Remarks", 1).encode(),
    "markdown": lambda text: text.replace(",", " | ").replace("\n", "\n---|---\n", 1).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_saved_form_gives_the_clean_result_and_only_another_column_adds_a_question(layout, form):
    path = EXAMPLES / f"{layout}.csv"
    (clean, asked), (study, asked_now) = confirmed(path), confirmed(FORMS[form](path.read_text()))
    (clean,), (data,) = clean.values(), study.values()
    assert data.rows.tolist() == clean.rows.tolist()
    assert data.frequencies.tolist() == clean.frequencies.tolist()
    assert asked_now == asked or (form, asked_now) == ("remarks", 1)
