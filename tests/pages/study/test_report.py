"""What a visitor submits: the chosen interval, the paragraph, and the account that it gives."""

import csv
import io

import pytest

import kappa_core as kc
from kappa_core.reading import Plan
from pages.course.datasets import FOLDER
from pages.kit.text import span
from pages.study import remarks
from pages.study.source import Source
from tests import published
from tests.pages.driver import choose, download, pictured, sound, text, visit
from tests.pages.study import filling
from tests.pages.study.test_downloads import row_of
from tests.pages.study.test_results import PANELS, lines, opened, the_study, upload

GRADES = [(1, 1, 1), (2, 2, 2), (3, 4, 3), (4, 3, 4), (2, 1, 1), (3, 3, 3), (4, 4, 4), (1, 1, 2)]


def as_file(rows, header="id,Ann,Bo,Cy"):
    numbered = (",".join(map(str, [f"P{n}", *row])) for n, row in enumerate(rows, 1))
    return "\n".join([header, *numbered]).encode()


def showing(content, way="upload", address="", **keywords):
    app = visit(f"your_data?from={way}&{address}")
    app.session_state["sources"] = {
        way: Source({"study.csv": content}, Plan(**keywords), accepted=True)
    }
    return sound(app.run())


def paragraph(app):
    return app.code[-3].value


def test_the_counts_add_up_from_the_rows_of_the_file_to_n():
    rows = [*(row[:2] for row in (GRADES * 8)[:60]), ("", ""), *[(1, ""), ("", 2)] * 2]
    content = as_file(rows, "id,Ann,Bo") + b"\nMean,2,2.5"
    said = paragraph(showing(content, skip_rows=[2, 67]))
    for sentence in (
        "Of the 66 rows in the data file, 2 chosen by hand were left out, and 64 remained.",
        "The study had 2 raters, who rated a sample of 64 subjects.",
        "(1, 2, 3, 4), which received 37, 25, 30 and 30 ratings.",
        "Of the 128 possible ratings, 6 were missing.",
        "Of the 64 subjects, 5 had too few ratings (1 with none and 4 with only one) and were "
        "excluded, leaving 59.",
        "N = 59",
    ):
        assert sentence in said


def test_it_says_why_the_m_way_kappa_lost_subjects_and_what_single_ratings_still_do():
    content = as_file([*GRADES, (1, 1, ""), (2, "", "")])
    said = paragraph(showing(content, address="coefficient=mway_kappa"))
    assert "2 had too few ratings (1 with only one and 1 not rated by every rater)" in said
    assert "single ratings" not in said
    said = paragraph(showing(content, address="coefficient=fleiss_kappa"))
    assert "leaving 9. Their single ratings still counted" in said
    assert "(Fleiss, 1971; Fleiss & Cuzick, 1979)" in said


CROWD = as_file([(1, 1, ""), ("", 2, 2), (1, "", 2), (2, 2, ""), ("", 1, 1), (2, "", 1)] * 2)
COUNTS = b"id,a,b,c\n1,3,0,0\n2,1,2,0\n3,0,0,3\n4,0,2,1\n5,0,3,0"
LONG = "\n".join(
    ["id,rater,grade"]
    + [
        f"P{n},{who},{x}"
        for n, row in enumerate(GRADES)
        for who, x in zip(["Ann", "Bo", "Cy"], row)
    ]
).encode()


@pytest.mark.parametrize(
    ("content", "keywords", "expected"),
    [
        (as_file(GRADES), {"columns": ["Ann", "Bo"]}, "The column “Cy” was not analysed."),
        (LONG, {"where": {"rater": ["Ann", "Bo"]}}, "raters was measured without “Cy”."),
        (LONG, {"where": {"rater": ["Ann", "Bo"]}}, "8 in which “rater” was not Ann or Bo were"),
        (as_file(GRADES), {"merge": {"4": "3"}}, "collapsed before the analysis: “4” into “3”."),
        (as_file(GRADES), {"missing": ["4"]}, "6 entries (“4”) were treated as missing."),
        (as_file([*GRADES, (5, 5, 5)]), {"skip_rows": [10]}, "1 chosen by hand was left out"),
        (COUNTS, {"layout": "counts", "columns": ["a", "b"]}, "column “c” was not analysed"),
        (CROWD, {"columns": ["Ann", "Bo", "Cy"]}, "24 ratings, or 2.0 for a subject"),
        (as_file(GRADES), {}, "No rating was missing. All 8 subjects were analysed."),
    ],
)
def test_it_names_what_was_left_out_or_collapsed(content, keywords, expected):
    assert expected in paragraph(showing(content, **keywords))


def test_it_claims_the_published_interval_only_where_it_is_that():
    content = b",yes,no\nyes,40,9\nno,6,45"
    said = paragraph(showing(content, address="coefficient=fleiss_kappa"))
    assert "Zou & Donner, 2004" in said
    assert "0.699 (95% CI 0.533 to 0.813; N = 100)" in said
    assert "extension" not in said
    assert "extension to these data is Kappa Lab's own" in paragraph(showing(content))
    assert f"Kappa Lab, version {kc.__version__}." in said


@pytest.mark.parametrize(
    ("label", "method", "name", "source"),
    [
        ("Score", "adjusted", "score", "Wilson, E. B."),
        ("Wald", "wald", "Wald", "Conger, A. J."),
        ("Bootstrap", "percentile", "bootstrap", "Efron, B."),
    ],
)
def test_everything_follows_the_chosen_interval(label, method, name, source, capsys, monkeypatch):
    app, data = visit("your_data?from=example"), kc.read_ratings(FOLDER / "examples/wide.csv")
    ends = kc.conger_kappa(data, "linear").confidence_interval(method=method)
    assert f"95% interval ({name}): {span(*ends)}" in text(choose(app, label))
    assert f"{name} interval" in paragraph(app)
    assert f"95% CI {span(*ends)}" in paragraph(app)
    assert source in app.code[-2].value
    assert f"from {span(*ends, 2)}" in pictured(app)
    monkeypatch.chdir(FOLDER / "examples")
    exec(app.code[-1].value, {})
    assert tuple(map(float, capsys.readouterr().out.split()[1:3])) == ends
    first, *_ = csv.DictReader(io.StringIO(download(app, "Results as")[1].decode("utf-8-sig")))
    assert (float(first["low"]), first["interval"]) == (ends.low, name)


@pytest.mark.parametrize("method", ["wald", "percentile"])
def test_an_interval_with_no_width_gives_way_to_ours_by_name(method):
    rows = [(grade, grade, 1 + n % 2, 1 + n // 2 % 2) for n, grade in enumerate([1, 2, 3] * 10)]
    content = as_file(rows, "id,Ann_size,Bo_size,Ann_tone,Bo_tone")
    roles = {
        f"{r}_{v}": {"rater": r, "variable": v} for r in ("Ann", "Bo") for v in ("size", "tone")
    }
    app = showing(content, address=f"interval={method}", ratings=roles)
    ends = span(*kc.cohen_kappa(published.table("10 0 0 / 0 10 0 / 0 0 10")).confidence_interval())
    assert lines(app)["size"][1] == f"{ends} (score)"
    assert "score" not in lines(app)["tone"][1]
    assert "has no width for these data, so the score interval is given" in text(app)
    assert f"95% score CI {ends}" in paragraph(app)
    assert [app.code[-1].value.count(f"method={m!r}") for m in ("adjusted", method)] == [1, 1]
    assert f"95% interval (score): {ends}" in text(opened(app, then=("Variable", "size")))


def test_the_result_stands_on_the_scales_of_words_with_their_caution():
    app = showing(b",yes,no\nyes,40,9\nno,6,45")
    assert "Your interval runs from “moderate” to “almost perfect”" in text(app)
    assert "habits, and not facts" in text(app)
    assert "fair to good" in pictured(app)


def test_the_paragraph_covers_the_reference_and_the_comparison_and_only_one_reference():
    app = opened(the_study("&interval=wald"), *PANELS[5:])
    assert "compared between “round 1” and “round 2”, on the subjects that" in paragraph(app)
    assert f"CI {lines(app, 1)['tone'][3]}; first" in paragraph(app)
    assert "MOVER; Zou & Donner, 2008" in paragraph(app)
    opened(app, *PANELS[5:], then=("The reference", ["Ann"]))
    opened(app, *PANELS[5:], then=("What do you want", "raters"))
    assert "reference standard, the ratings of Ann" in paragraph(app)
    assert "between “Ben” and “Cy”" in paragraph(app)
    app.session_state[app.session_state["sources"]["example"].key(PANELS[6])] = False
    opened(app, PANELS[5], then=("The reference", ["Cy"]))
    assert "reference standard, the ratings of Cy" in paragraph(app)
    assert "was compared between" not in paragraph(app)


def compared(ours, others):
    """The same file twice, under two plans, as different subjects."""
    content = as_file(GRADES * 3)
    app = opened(showing(content, address="coefficient=conger_kappa", **ours), PANELS[6])
    other = Source({"study.csv": content}, Plan(**others), accepted=True)
    app.session_state["sources"]["upload"].state["other file"] = other
    return opened(opened(app, PANELS[6]), PANELS[6], then=("Which subjects", False))


def test_the_paragraph_accounts_for_the_other_side_of_a_comparison():
    said = paragraph(compared({}, {"columns": ["Ann", "Bo"], "skip_rows": [2]}))
    assert "The other set of ratings had 23 subjects and 2 raters. (Of the 24 rows" in said
    assert "23 remained. The column “Cy” was not analysed.)" in said


@pytest.mark.parametrize("others", [{"merge": {"3": "4"}}, {"merge": {"4": "3"}}, {"missing": [3]}])
def test_labels_that_two_files_change_in_different_ways_are_not_compared(others):
    app = compared({"merge": {"3": "2"}}, others)
    assert "treat 3 differently" in text(app)
    assert "was compared" not in paragraph(app)


@pytest.mark.parametrize("change", [{"merge": {"4": "3"}}, {"missing": ["4"]}])
@pytest.mark.parametrize("sides", [(1, 0), (0, 1), (1, 1)])
def test_labels_that_are_changed_in_one_file_are_changed_in_the_comparison(change, sides):
    app, content = compared(*(change if side else {} for side in sides)), as_file(GRADES * 3)
    expected = f"{kc.conger_kappa(kc.read_ratings(content, layout='wide', **change)).estimate:.3f}"
    assert lines(app)["Ratings"][:3] == [expected, expected, "0.000"]
    assert "between “First round” and “Second round”, on independent samples" in paragraph(app)
    assert "Both sets of ratings count “4” as" in paragraph(app)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("60 10 / 10 20", None),
        ("80 10 / 5 5", "would give 0.70 and not 0.32"),
        ("118 5 / 2 0", "would give 0.89 and not −0.02"),
        ("45 15 / 25 15", None),
    ],
)
def test_prevalence_is_blamed_only_where_even_shares_would_give_much_more(cells, expected):
    said = remarks.prevalence_warning(row_of(published.table(cells)).analysis)
    assert expected in said if expected else said is None
    assert not remarks.prevalence_warning(row_of(published.table(cells), "gwet_ac").analysis)


def test_the_snippet_needs_no_file_that_the_page_does_not_offer(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content = 'Rater 1\\Rater 2,"it\'s",né\r\n"it\'s",40,9\r\nné,6,45\r\n'.encode()
    exec(showing(content, "table", layout="table").code[-1].value, {})
    assert float(capsys.readouterr().out.split()[0]) == pytest.approx(0.6995, abs=1e-4)

    app = visit("your_data?from=paste")
    sound(app.text_area[0].set_value(as_file(GRADES).decode()).run())
    name, saved = download(filling.accept(app), "Download pasted")
    (tmp_path / name).write_bytes(saved)
    exec(app.code[-1].value, {})
    assert f"{float(capsys.readouterr().out.split()[0]):.3f}" == app.metric[0].value


def test_a_file_of_counts_gets_a_paragraph_too():
    said = paragraph(
        upload(visit("your_data"), "c.csv", (FOLDER / "examples/counts.csv").read_bytes())
    )
    assert "by raters who were not identified" in said
