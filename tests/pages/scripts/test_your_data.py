"""Your data's tidy CSV, and the scripts that read it, against the page's own figures."""

import csv
import io

import numpy as np
import pytest

import kappa_core as kc
from pages.kit import documents
from pages.kit.text import fixed
from pages.scripts import Scripts, from_file, tidy
from tests import published
from tests.pages.driver import choose, download, labelled, sound, text, visit
from tests.pages.scripts.running import LANGUAGES, figures, promised

PANELS = "Check it in R or Python, without Kappa Lab", "Raters against a reference"
LABELS = ["NA", "=1+1", "très bien", "良", 'a "b", #c\\']
RATERS = ["Zoë", "@cmd", "'\"); stop() #"]
KAPPAS = kc.cohen_kappa, kc.light_kappa, kc.conger_kappa, kc.fleiss_kappa, kc.mway_kappa


def opened(app):
    """AppTest cannot click a panel, and forgets it after each run."""
    source = app.session_state["sources"][dict(app.query_params).get("from", "upload")]
    for panel in PANELS:
        app.session_state[source.key(panel)] = True
    return app


def rerun(app):
    return sound(opened(app).run())


def uploaded(rows, address="", **keywords):
    file = "mine.csv", documents.as_csv(rows).encode(), "text/csv"
    app = visit(f"your_data?{address}").file_uploader[0].set_value([file]).run()
    source = app.session_state["sources"]["upload"]
    source.start_again(**keywords)
    source.accepted = True
    return rerun(app)


def seeded(labels, n_raters, gaps, seed=1968):
    rng = np.random.default_rng(seed)
    codes = rng.integers(len(labels), size=(60, 1)) + rng.integers(-1, 2, (60, n_raters))
    codes = np.where(rng.random(codes.shape) < gaps, -1, codes.clip(0, len(labels) - 1))
    return [[[*labels, ""][code] for code in row] for row in codes]


def pages():
    for example in "counts", "table", "frequencies":
        yield rerun(visit(f"your_data?from=example&example={example}"))
    yield uploaded([RATERS, *seeded(LABELS, 3, 0.05)], columns=RATERS, categories=LABELS)
    uneven = [0, 0.5, 1, 2, 3, 5, 8, 10, 13, 20, 40, 100]
    yield uploaded([["Ann", "Bo"], *seeded(uneven, 2, 0.1)], "weights=quadratic", categories=uneven)
    yield (study := rerun(visit("your_data?from=example&example=study")))
    labelled(study.multiselect, "The reference").set_value(["Ann"])
    labelled(rerun(study).checkbox, "Leave Ann out").check()
    assert "This leaves out Ann" in text(rerun(study))
    yield study


def on_screen(app):
    if "The reliability table" not in text(app):
        return [app.metric[0].value]
    return [value for value in app.dataframe[0].value.iloc[:, 2] if value[-1:].isdigit()]


def saved(content, folder):
    folder.mkdir()
    (folder / tidy.FILE_NAME).write_bytes(content)
    return folder


@LANGUAGES
def test_the_scripts_print_what_the_page_shows(language, run, tmp_path):
    jobs, shown = [], []
    for i, app in enumerate(pages()):
        shown.append(on_screen(app))
        pair = Scripts(*(tab.code[0].value for tab in app.tabs[-2:]))
        name, content = download(opened(app), "Tidy ratings")
        assert f'"{name}"' in getattr(pair, language)
        assert not [word for word in [*RATERS, *LABELS[1:], "Ann"] if word in "".join(pair)]
        jobs.append((pair, saved(content, tmp_path / str(i))))
    assert [len(values) for values in shown] == [1] * 5 + [7] * 2
    for (pair, _), printed, values in zip(jobs, run(jobs, tmp_path), shown, strict=True):
        assert printed == promised(getattr(pair, language))
        assert [fixed(float(figure)) for figure in figures(printed)] == values


def variables():
    yield from (published.COHEN, published.MANAGERS, published.KRIPPENDORFF)
    yield from (published.FLEISS_TEN, published.FLEISS_UNEQUAL)
    for labels in [1, 2, 3], [9, 4, 1.5, -2], range(1, 13):
        for n_raters, gaps in (2, 0), (2, 0.2), (4, 0), (4, 0.3):
            yield kc.Ratings.from_frame(seeded(labels, n_raters, gaps), labels)
    yield kc.Ratings.from_frame(seeded([1, 2, 4], 2, 0), [1, 2, 3, 4])
    # One rater is absent, two never meet, and two share a single subject.
    yield published.ratings("11... 22... 12... 33... 1.1.. 3.2.. 2..2. 3..3. ..12. .....")


@LANGUAGES
def test_every_kappa_has_a_script_for_any_weights_and_gaps(language, run, tmp_path):
    study = {f"v{i}": data for i, data in enumerate(variables())}
    steps, expected = [], []
    for number, data in enumerate(study.values(), 1):
        k = len(data.scale)
        costs = np.random.default_rng(k).random((k, k)) * (1 - np.eye(k))
        custom = map(kc.Weights.from_disagreement, [costs, costs + costs.T, 1 - np.eye(k)])
        for weights in None, "linear", "quadratic", *custom:
            for coefficient in KAPPAS:
                try:
                    result = coefficient(data, weights)
                except kc.KappaError:
                    continue
                if result.weights.symmetric or coefficient is kc.cohen_kappa:
                    steps.append(from_file.steps(number, data, result, bool(weights), True))
                    expected.append(result.estimate)
    job = from_file.script(steps), saved(tidy.spreadsheet(study), tmp_path / "study")
    (printed,) = run([job], tmp_path)
    assert len(expected) > 300
    assert printed == promised(getattr(job[0], language))
    assert list(map(float, figures(printed))) == pytest.approx(expected, abs=0.000501)


def test_the_csv_has_a_row_for_each_rating_and_no_formula():
    scale = kc.Scale.declared(LABELS[:3])
    named = kc.Ratings.from_codes(np.array([[0, 1], [-1, 2]]), scale, RATERS[:2], ["x", "x"])
    study = {"tone": named, "counted": published.counts("20 01")}
    assert list(csv.reader(io.StringIO(tidy.spreadsheet(study).decode("utf-8-sig"))))[1:] == [
        ["tone", "x", "Zoë", "NA", "1", "1", "1", "1"],
        ["tone", "x", "'@cmd", "'=1+1", "1", "1", "2", "2"],
        ["tone", "x", "'@cmd", "très bien", "1", "2", "2", "3"],
        *[["counted", "1", "", "1", "2", "1", "0", "1"]] * 2,
        ["counted", "2", "", "2", "2", "2", "0", "2"],
    ]


def test_a_table_too_large_to_list_is_refused():
    rows = [["", "yes", "no"], ["yes", 900_000, 5], ["no", 7, 100_000]]
    app = uploaded(rows, layout="table")
    assert "stand for 2,000,024 ratings" in text(app)
    assert not app.tabs
    assert "Tidy ratings as CSV" not in [button.label for button in app.button]


def test_a_file_too_large_to_send_is_refused(monkeypatch):
    monkeypatch.setattr(tidy, "MOST_BYTES", 1000)
    with pytest.raises(kc.KappaError, match="too large to send"):
        tidy.spreadsheet({"a": published.COHEN})


@pytest.mark.parametrize("coefficient", ["ordinal_alpha", "gwet_ac", "brennan_prediger"])
def test_a_coefficient_with_no_script_says_why_and_keeps_its_file(coefficient):
    app = rerun(visit(f"your_data?from=example&coefficient={coefficient}"))
    assert "There is no script for" in text(app)
    assert not app.tabs
    assert download(opened(app), "Tidy ratings")[0] == tidy.FILE_NAME


def test_asymmetric_weights_have_a_script_only_for_cohens_kappa():
    result = kc.conger_kappa(published.COHEN, published.VALIDITY_WEIGHTS)
    with pytest.raises(kc.KappaError, match="only for Cohen's kappa"):
        from_file.steps(1, published.COHEN, result, weighted=True, numbered=False)


def test_nothing_is_made_before_it_is_wanted(monkeypatch):
    monkeypatch.delattr(tidy, "_rows")
    app = rerun(visit("your_data?from=example"))
    assert [tab.label for tab in app.tabs] == ["R", "Python"]
    monkeypatch.delattr(from_file, "steps")
    assert rerun(app).tabs  # written once
    monkeypatch.delattr(tidy, "check_size")
    assert not choose(visit("your_data?from=example"), "Quadratic").tabs
