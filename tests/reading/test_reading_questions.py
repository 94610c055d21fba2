"""The two questions, and choices that belong to one variable, one column or one file."""

import io

import openpyxl
import pandas as pd
import pyreadstat
import pytest

import kappa_core as kc
from kappa_core import reading
from pages.kit.editor_cells import count
from pages.kit.editor_paste import pasted
from tests.pages.kit.test_editor import COUNTS
from tests.reading.exports import saved

GRADES = [1, 2, 3, 4, 5] * 6
PAIRS = list(zip(GRADES, GRADES[:20] + GRADES[21:] + [3]))


def asked(files, read=kc.read_study, **plan):
    with pytest.raises(kc.Ambiguity) as raised:
        read(files, **plan)
    return raised.value


def first(doubt):
    return next(iter(doubt.answers.values()))


def workbook(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def by_coder(*changes):
    """A long file with the variables size and tone, and some cells replaced."""
    rows = [[i, coder, x, x] for i, pair in enumerate(PAIRS) for coder, x in zip("AB", pair)]
    for row, column, label in changes:
        rows[row][column] = label
    return saved([["item", "coder", "size", "tone"], *rows])


@pytest.mark.parametrize("third", ["Cy", "Day", "Source", "died"])
def test_three_columns_are_asked_about_and_none_is_dropped_for_its_name_or_its_agreement(third):
    file = saved(
        [["id", "Ann", "Bo", third], *([i, a, b, 1 + i * 7 % 4] for i, (a, b) in enumerate(PAIRS))]
    )
    doubt = asked(file)
    assert f"Are “Ann”, “Bo” and “{third}” all raters?" in doubt.question
    assert "keywords can say otherwise" in doubt.question
    assert "3 raters, 30 subjects" in next(iter(doubt.answers))
    assert kc.read_ratings(file, **first(doubt)).raters == ("Ann", "Bo", third)
    assert kc.read_ratings(file, layout="wide", columns=["Ann", "Bo"]).n_raters == 2


def test_variables_are_not_dropped_for_their_names():
    file = by_coder().replace(b"size,tone", b"Source,Gender")
    assert list(kc.read_study(file, **first(asked(file)))) == ["Source", "Gender"]


def test_one_question_has_the_sheet_the_columns_and_the_rows_and_one_more_has_all_the_labels():
    rows = [["id", "Ann", "Bo", "Cy"], *([f"s{i}", a, b, a] for i, (a, b) in enumerate(PAIRS))]
    rows[3][1], rows[9][2], rows[20][3] = 99, "?", 7
    file = workbook(
        Codes=[["code", "meaning"], [1, "poor"], [2, "fair"]], Data=[*rows, ["Mean", 3.1, 2.9, 3]]
    )
    layout = first(asked(file))
    assert (layout["sheet"], layout["skip_rows"]) == (["Data"], [32])
    doubt = asked(file, **layout)
    (mend, mended), (keep, kept) = doubt.answers.items()
    assert (mend[:26], keep[:13]) == ("Mend them all as suggested", "Keep them all")
    assert kc.read_ratings(file, **layout | mended).categories == (1, 2, 3, 4, 5)
    assert kc.read_ratings(file, **layout | kept).categories == (1, 2, 3, 4, 5, 7, 99, "?")


def test_given_the_layout_and_columns_a_doubtful_row_joins_the_question_about_labels():
    rows = [["id", "Ann", "Bo", "Cy"], *([f"s{i}", a, b, a] for i, (a, b) in enumerate(PAIRS))]
    rows[3][1] = 99
    file, plan = saved([*rows, ["Mean", 3.1, 2.9, 3]]), {"layout": "wide", "columns": ["Ann", "Cy"]}
    mended, kept = asked(file, **plan).answers.values()
    assert [kc.read_ratings(file, **plan | x).n_subjects for x in (mended, kept)] == [30, 31]


def test_read_ratings_asks_which_variable_and_then_only_about_its_labels():
    file, plan = by_coder((0, 2, 99)), {"layout": "long"}
    answers = asked(file, kc.read_ratings, **plan).answers
    assert kc.read_ratings(file, **plan | answers["tone"]).n_subjects == 30
    assert "“99”" in asked(file, kc.read_ratings, **plan | answers["size"]).question


def test_a_merge_belongs_to_one_variable_unless_it_is_given_for_all():
    def sizes(merge):
        return [
            len(x.scale) for x in kc.read_study(by_coder(), layout="long", merge=merge).values()
        ]

    assert (sizes({"size": {4: 3}}), sizes({4: 3})) == ([4, 5], [4, 4])
    with pytest.raises(kc.KappaError, match="merge must be"):
        sizes({"size": {4: 3}, 2: 1})


def test_a_suggested_merge_or_split_leaves_the_other_variables_alone():
    rows = [[i // 2, "AB"[i % 2], *[["present", "absent"][i // 2 % 2]] * 2] for i in range(40)]
    rows[0][2] = "presnet"
    for row in rows[:16]:
        row[3] = "presnet"
    file = saved([["item", "coder", "size", "tone"], *rows])
    study = kc.read_study(file, layout="long", **first(asked(file, layout="long")))
    assert [len(data.scale) for data in study.values()] == [2, 3]
    study = kc.read_study(
        by_coder((0, 2, "1;2"), (0, 3, "1;2")),
        layout="long",
        split={"size": ";", "tone": ""},
        keep=["1;2"],
    )
    assert list(study) == [*(f"size: {x}" for x in range(1, 6)), "tone"]


def test_halves_with_a_decimal_comma_are_no_lists():
    file = b"A;B\n" + b"1;1\n1,5;1,5\n2;2\n5;5\n4;5\n3;4\n4;3\n" * 3
    assert 1.5 in kc.read_ratings(file).categories


def test_spss_labels_belong_to_their_column_and_may_stand_at_the_ends_only(tmp_path):
    frame = pd.DataFrame(
        [(a, b, a % 2) for a, b in PAIRS], columns=["r1", "r2", "died"], dtype=float
    )
    ends = {1: "No", 5: "Yes"}
    labels = {"r1": ends, "r2": ends, "died": {0: "No", 1: "Yes"}}
    pyreadstat.write_sav(frame, path := tmp_path / "a.sav", variable_value_labels=labels)
    data = kc.read_ratings(path, layout="wide", columns=["r1", "r2"])
    assert (data.categories, data.scale.ordered) == (("No", 2, 3, 4, "Yes"), True)


def test_a_hidden_sheet_is_read_only_when_named():
    rows = [["Ann", "Bo"], *PAIRS]
    file = workbook(["Old"], Now=rows, Old=rows[:11])
    assert kc.read_study(file).notes[0].names == ("Old",)
    assert [kc.read_ratings(file, sheet=x).n_subjects for x in (None, "Old")] == [30, 10]


def test_sheets_are_joined_by_position_only_when_told_and_when_as_long():
    def coders(ann, bo):
        return workbook(Ann=[["grade"], *([x] for x in ann)], Bo=[["grade"], *([x] for x in bo)])

    plan = {"sheet": ["Ann", "Bo"], "subject": [], "ratings": {"grade": {}}}
    gaps = coders([1, None, 3, 2, 1], [1, 2, 3, None, 1])
    assert kc.read_ratings(gaps, **plan).rows.tolist() == [[0, 0], [-1, 1], [2, 2], [1, -1], [0, 0]]
    with pytest.raises(kc.KappaError, match="only if you say"):
        kc.read_ratings(gaps, **plan | {"subject": None})
    with pytest.raises(kc.KappaError, match="“Ann” has 5 rows and “Bo” has 4"):
        kc.read_ratings(coders(GRADES[:5], GRADES[:4]), **plan)


def test_a_name_or_heading_that_one_coder_typed_differently_is_named_and_mended():
    rows = [["id", "Has image", "tone"], *([f"A{i:03}", i % 2, i % 3] for i in range(20))]
    slipped = (
        saved([*rows, ["B1", 0, 1]]).replace(b"A005", b"A05").replace(b"Has image", b"Has_image")
    )
    files, plan = [saved(rows), saved(rows), slipped], {"each_file": "rater"}
    doubt = asked(files, **plan)
    assert "Only “File 3” has the variable “Has_image”" in doubt.question
    assert "Only “File 3” has the subject “A05”" in doubt.question
    study = kc.read_study(files, **plan | first(doubt))
    assert (study.size, study["Has image"].n_raters) == ("3 raters, 21 subjects, 2 variables", 3)
    assert "Only one rater rated 1 subject: “B1 (File 3)”." in map(str, study.notes)


def test_two_lists_side_by_side_are_refused_unless_their_order_is_the_same():
    header, names = ["Patient", "Rater 1", "Patient", "Rater 2"], [f"P{i}" for i in range(30)]

    def file(others):
        return saved([header, *([x, a, y, b] for x, y, (a, b) in zip(names, others, PAIRS))])

    assert kc.read_ratings(file(names)).n_subjects == 30
    with pytest.raises(kc.KappaError, match="different orders"):
        kc.read_ratings(file(names[::-1]), layout="wide", columns=["Rater 1", "Rater 2"])


@pytest.mark.parametrize("name", ["Total", "Gesamt", "All", "Somme", "Yhteensä"])
def test_files_frames_and_the_editor_agree_on_totals(name):
    edge, counts = ["ja", "nein", name], [[11, 2, 13], [3, 9, 12], [14, 11, 25]]
    frame = pd.DataFrame(counts, edge, edge)
    ways = [
        lambda: kc.read_ratings(frame.to_csv().encode()).table().tolist(),
        lambda: kc.Ratings.from_table(frame).table().tolist(),
        lambda: [list(row) for row in pasted(COUNTS, 0, 0, frame.to_csv(sep="\t"))[0].cells],
    ]
    for way in ways:
        if reading.says_total(name):
            assert way() == [[11, 2], [3, 9]]
        else:
            with pytest.raises(kc.KappaError, match=f"“{name}” .* total"):
                way()


def test_files_frames_and_the_editor_agree_on_typed_counts():
    def ways(typed):
        frame = pd.DataFrame([[typed, "2"], ["3", "9"]], ["yes", "no"], ["yes", "no"])
        yield lambda: kc.read_ratings(frame.to_csv(sep="\t").encode()).table()[0, 0]
        yield lambda: kc.Ratings.from_table(frame).table()[0, 0]
        yield lambda: count(typed)

    for typed in "1200", "1 200", "1200.0", "1200 (99%)":
        assert [way() for way in ways(typed)] == [1200] * 3
    for way in ways("1.000"):
        with pytest.raises(kc.KappaError, match=r"“1\.000”"):
            way()


def typed_file(text):
    return text.replace("/", "\n").encode()


def kappa_after_first_answers(file, coefficient=kc.cohen_kappa):
    """It must ask at least once."""
    plan = first(asked(file))
    try:
        return coefficient(kc.read_ratings(file, **plan)).estimate
    except kc.Ambiguity as doubt:
        return coefficient(kc.read_ratings(file, **plan | first(doubt))).estimate


def test_ratings_are_not_taken_for_the_headings_of_a_cross_table_under_them():
    ratings = "id,Ann,Bo/1,yes,yes/2,no,no/3,no,yes/4,no,no/5,yes,yes/6,yes,yes"
    file = typed_file(ratings + "//,yes,no/yes,3,0/no,1,2")
    assert kappa_after_first_answers(file) == pytest.approx(2 / 3)


@pytest.mark.parametrize("raters", ["Rater 1,Rater 2", "Ann,Bo"])
def test_a_second_table_under_its_own_title_is_not_pooled_unasked(raters):
    pain = f"Pain/{raters}/low,low/high,high/low,high/high,high"
    file = typed_file(f"{pain}//Smiles/{raters}/yes,yes/no,no/yes,no/no,no")
    assert "Smiles" in asked(file).question
    assert kc.read_ratings(file, **first(asked(file))).table().tolist() == [[2, 0], [1, 1]]


def test_a_title_with_a_comma_above_a_subtitle_is_not_the_headings():
    rows = "Ann,Bo/low,low/high,high/low,high/high,high/low,low/high,high"
    ratings = kc.read_ratings(typed_file(f"Reliability study, May 2024//Pain/{rows}"))
    assert ratings.raters == ("Ann", "Bo") and ratings.table().tolist() == [[3, 0], [1, 2]]


@pytest.mark.parametrize("slip", ["yse", "y", "ye", "yes?", "yess"])
def test_a_slip_in_a_short_label_is_doubted(slip):
    file = typed_file("Ann,Bo" + "/yes,yes" * 10 + "/no,no" * 9 + f"/{slip},yes")
    assert kappa_after_first_answers(file) == 1


def test_a_slip_in_the_name_of_a_rater_is_doubted():
    rows = [
        f"{i},{coder},{x}" for i, pair in enumerate(PAIRS) for coder, x in zip(["Anna", "Bo"], pair)
    ]
    file = typed_file("/".join(["item,coder,label", *rows]).replace("/7,Anna", "/7,Ana"))
    mend, keep = asked(file).answers.values()
    assert kc.read_ratings(file, **mend).raters == ("Anna", "Bo")
    assert len(kc.read_ratings(file, **keep).raters) == 3


def test_a_null_that_raters_agree_on_may_be_a_category():
    file = typed_file("Ann,Bo" + "/null,null" * 5 + "/weak,weak/strong,weak/strong,strong")
    keep = [*asked(file).answers.values()][-1]
    assert kc.cohen_kappa(kc.read_ratings(file, **keep)).estimate == pytest.approx(27 / 35)


def test_counts_with_a_rating_missing_are_still_offered_as_counts():
    file = typed_file("id,yes,no/1,3,0/2,0,3/3,2,1/4,1,2/5,0,2/6,3,0/7,0,3/8,3,0")
    assert first(asked(file))["layout"] == "counts"


def test_a_form_with_three_rows_of_headings_and_few_raters():
    clips = range(len(PAIRS))
    rows = [
        ["Judge", *(f"Q{i}" for i in clips)],
        ["Name", *(f"Rate clip {i}" for i in clips)],
        ["import name", *(f"import {i}" for i in clips)],
        *([name, *own] for name, own in zip(["Ann", "Bo"], zip(*PAIRS))),
    ]
    file = "\n".join(",".join(map(str, row)) for row in rows).encode()
    expected = kc.cohen_kappa(kc.Ratings.from_frame(pd.DataFrame(PAIRS))).estimate
    assert kappa_after_first_answers(file) == pytest.approx(expected)


def test_marks_among_empty_cells_are_not_taken_for_perfect_agreement():
    assert (
        "empty cell" in asked(typed_file("id,Rater 1,Rater 2/1,x,x/2,x,/3,,x/4,x,x/5,,")).question
    )
