import base64
import csv
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import kappa_core as kc
from pages.course.datasets import FOLDER
from pages.kit import documents
from pages.study import coefficients, disputes, downloads, reference, spreadsheets
from pages.study.account import Account
from pages.study.analysis import Analysis, Method, chance_test
from pages.study.paragraph import Standard, paragraph
from pages.study.reliability import Row
from pages.study.snippet import snippet
from tests import published

LABELS = ["=1+1", "<b>", "$x$", "> 50"]
RATERS = ["Dr. A", "@cmd", "<script>'\"); import os #"]
ROWS = [[LABELS[i % 4], LABELS[i % 4], LABELS[(i + (i % 5 == 0)) % 4]] for i in range(24)]
AWKWARD = documents.as_csv([RATERS, *ROWS]).encode()
AWKWARD_PLAN = {"columns": RATERS, "categories": LABELS}
WIDE = (FOLDER / "examples/wide.csv").read_bytes()


def row_of(data, coefficient=None, weights="none", typed="", variable=kc.Study.UNNAMED):
    coefficient = coefficient or coefficients.id_of(kc.recommend(data).coefficient)
    return Row.of(Analysis(variable, data, Method(coefficient, weights, 0.9, typed), data))


def rows_of(content, keywords, **method):
    study = kc.read_study(content, **keywords)
    return tuple(row_of(data, variable=name, **method) for name, data in study.items())


def cells(spreadsheet):
    return list(csv.reader(io.StringIO(spreadsheet.removeprefix("\ufeff"))))


@pytest.mark.parametrize(
    ("content", "keywords", "method"),
    [
        *(
            ((FOLDER / f"examples/{layout}.csv").read_bytes(), {"layout": layout}, {})
            for layout in ("long", "counts", "table", "frequencies")
        ),
        *((WIDE, {}, {"coefficient": name}) for name in ("ordinal_alpha", "light_kappa")),
        (WIDE, {}, {"coefficient": "mway_kappa", "weights": "quadratic"}),
        (
            AWKWARD,
            AWKWARD_PLAN,
            {"weights": "custom", "typed": "0 1 2 3\n1 0 1 2\n2 1 0 5\n3 2 5 0"},
        ),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_the_snippet_runs_and_gives_the_same_numbers(
    content, keywords, method, tmp_path, monkeypatch, capsys
):
    (row,), name = rows_of(content, keywords, **method), 'it\'s "mine".csv'
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    code = snippet([row], [name], keywords)
    exec(code, {})
    test = row.analysis.attempt(chance_test)
    expected = [row.figures.estimate, *row.figures.interval, *[getattr(test, "pvalue", None)]]
    printed = capsys.readouterr().out.removeprefix(row.variable).split()
    assert list(map(float, printed)) == [figure for figure in expected if figure is not None]
    assert "pip install ." in code


def test_the_report_is_one_file_in_which_labels_stay_text():
    rows = rows_of(AWKWARD, AWKWARD_PLAN)
    account = Account([kc.Note("skipped", 1, ("<u>",))])
    scores = reference.scores([rows[0].analysis], ("Dr. A",), lambda *_: None)
    standard = Standard(scores, ("Dr. A",))
    report = downloads.Report("<i>.csv", rows, account, rows[0].analysis, standard).html()
    assert not re.search("<(b|i|u|script)>|https?://", report)
    assert "&lt;b&gt;" in report
    pictures = [
        ElementTree.fromstring(base64.b64decode(svg))
        for svg in re.findall('base64,([^"]+)', report)
    ]
    assert len(pictures) == 6
    assert set(LABELS) | {"Dr. A"} <= {text for picture in pictures for text in picture.itertext()}


def test_the_csv_disarms_formulas_and_keeps_negative_numbers():
    (row,) = rows_of(AWKWARD, AWKWARD_PLAN)
    lines = cells(spreadsheets.one_variable(row.analysis))
    assert {"'=1+1", "'@cmd", "> 50"} <= {line[1] for line in lines}
    assert float(lines[1][2]) == row.figures.estimate
    assert documents.spreadsheet([[-0.5, "-x"]]) == '\ufeff-0.5,"\'-x"\r\n'


def test_a_download_repeats_none_of_the_work_that_is_done(monkeypatch):
    rows = rows_of(WIDE, {})
    report = downloads.Report("wide.csv", rows, Account(), rows[0].analysis)
    first = spreadsheets.one_variable(rows[0].analysis)
    for slow in ("permutation_test", "pairwise_kappas", "without_each_rater", "category_kappas"):
        monkeypatch.delattr(kc, slow)
    monkeypatch.delattr(kc.Result, "confidence_interval")
    assert "each rater left out in turn" in report.html()
    assert spreadsheets.one_variable(rows[0].analysis) == first


def test_a_variable_with_no_kappa_spoils_no_other():
    rows = [
        row_of(kc.Ratings.from_frame([["no", "no"]] * 12), variable="constant"),
        row_of(published.KRIPPENDORFF, "ordinal_alpha", variable="pain"),
    ]
    _, constant, pain = cells(spreadsheets.reliability(rows))
    assert constant[:4] == ["constant", "12", "2", "100.0"]
    assert (constant[7], "0/0" in constant[-2]) == ("", True)
    assert float(pain[7]) == pytest.approx(0.815, abs=5e-4)  # Krippendorff (2011)
    assert "No coefficient could be computed for “constant”" in paragraph(rows, Account())


def test_every_disputed_subject_is_in_the_download_with_room_for_the_decision():
    codes = np.array([[0, 0, 1], [1, 1, 1], [0, 1, -1]] * 1500)
    names = [f"case {i}" for i in range(len(codes))]
    scale = kc.Scale.declared(["no", "yes"])
    ratings = kc.Ratings.from_codes(codes, scale, ["Ann", "Majority", "Cy"], names)
    header, *lines = cells(disputes.spreadsheet([row_of(ratings).analysis]))
    assert header == ["Subject", "Ann", "Majority", "Cy", "Majority", "Decision"]
    assert len(lines) == 3000
    assert lines[0] == ["case 2", "no", "yes", "", "(no majority)", ""]
    assert lines[-1] == ["case 4497", "no", "no", "yes", "no", ""]


def test_a_crowds_disputes_list_only_those_who_rated():
    subject = np.arange(20).repeat(2)
    raters = [f"w{i}" for i in range(40)]
    crowd = kc.Ratings.from_entries(
        subject, range(40), [0, 1] * 20, kc.Scale.declared(["a", "b"]), raters, range(20)
    )
    lines = cells(disputes.spreadsheet([row_of(crowd, "fleiss_kappa").analysis]))
    assert lines[2] == ["1", "w2: a; w3: b", "(no majority)", ""]
