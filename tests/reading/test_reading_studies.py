"""Invented studies in the shapes of real exports. expected.json says what each must do."""

import json
from pathlib import Path

import pytest

import kappa_core as kc

STUDIES = Path(__file__).parent / "studies"
CASES = json.loads((STUDIES / "expected.json").read_text())


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: "+".join(case["files"]))


def paths(case):
    return [STUDIES / name for name in case["files"]]


def is_expected(case, study):
    coefficient = getattr(kc, case["coefficient"])
    found = [coefficient(data, weights=case.get("weights")).estimate for data in study.values()]
    return sorted(found) == pytest.approx(sorted(case["expected"]))


def outcomes(case, **plan):
    """Every study that some answers lead to, with the number of questions on the way."""
    try:
        yield kc.read_study(paths(case), **plan), 0
    except kc.Ambiguity as doubt:
        for answer in doubt.answers.values():
            yield from ((study, n + 1) for study, n in outcomes(case, **plan | answer))
    except kc.KappaError:
        return


@each([case for case in CASES if "keywords" in case])
def test_the_plan_gives_the_values_with_no_question(case):
    assert is_expected(case, kc.read_study(paths(case), **case["keywords"]))


@each(CASES)
def test_unhinted_reading_is_never_wrong_and_asks_twice_at_most(case):
    found = list(outcomes(case))
    assert all(asked <= 2 for _, asked in found)
    assert all("expected" in case and is_expected(case, x) for x, asked in found if not asked)
    if case["unhinted"] == "right":
        assert any(is_expected(case, study) for study, asked in found if asked <= 1)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("nested_*", "nested JSON"),
        ("per_rater_tool_export_*", "no subject's name in common"),
        ("whole_number_*", "wrong tool"),
        ("two_lists_*", "two lists side by side"),
        ("careless_*", "Are “Okafor”, “Lindqvist” and “Day” all raters"),
        ("sheet_per_coder_*", "pass subject=\\[\\]"),
    ],
)
def test_what_cannot_be_read_is_told_why(pattern, cause):
    with pytest.raises(kc.KappaError, match=cause):
        kc.read_study(sorted(STUDIES.glob(pattern)))
