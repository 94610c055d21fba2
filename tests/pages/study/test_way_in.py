"""The top of Your data: bringing files, and saying in the form how they are read."""

import gc
import json
import re
import weakref

import pytest

import kappa_core as kc
from pages.study.source import EXAMPLES
from tests.pages import editing
from tests.pages.driver import choose, go, labelled, press, sound, text, visit
from tests.pages.study.filling import SAMPLES, accept, drop, fill, source_of, tables, upload
from tests.reading.exports import saved
from tests.reading.test_reading_questions import PAIRS, by_coder, workbook
from tests.reading.test_reading_studies import is_expected

CASES = json.loads((SAMPLES / "studies/expected.json").read_text())
LONG, SUBJECT, RATER = (
    "One rater on one subject",
    "Which columns name the subject",
    "Which column names the rater",
)
# What a visitor presses, ticks and picks, for each file that the first suggestion does not fit.
POINTING = {
    "two_rows_per_item_no_coder.csv": [LONG, ("Source", False)],
    "multilabel_cells_any_order.csv": ["Give each label"],
    "event_log_key_value.csv": [
        ("key", False),
        ("Use only some", "“key”"),
        ("Use the rows", ["included"]),
        "Count the last",
    ],
    "subject_in_two_columns.csv": [LONG, (SUBJECT, ["pond", "feature"]), ("found", True)],
    "form_row_per_rating.csv": [
        (SUBJECT, ["kiosk", "mode"]),
        "Untick all",
        ("menu-clear", True),
        ("menu-quick", True),
        ("help-clear", True),
    ],
    "crowd_batch_many_items_per_task.csv": [
        (SUBJECT, ["HITId"]),
        "Untick all",
        *((f"Answer.{i}_{x}", True) for i in range(3) for x in ("catchy", "calm")),
        ("What does a ticked", "A subject (“Answer.0”) and a variable"),
    ],
    "survey_answer_and_confidence.csv": ["One rater"],
    "over_200_raters.csv": ["One rater"],
    "not_applicable_is_an_answer.csv": ["Keep “N/A”"],
    "codes_that_are_equal_as_numbers.csv": ["Keep “1.1"],
    "letter_case_matters.csv": ["Keep “"],
    "translated_spreadsheet_errors.csv": ["Read “"],
    "typing_slip.csv": ["Read “doubtfull”"],
    "table_with_missing_edge.txt": ["Read “Missing”"],
    "numbered_labels_with_commas.csv": ["Give each label"],
    "two_reviewers_among_flags.csv": [
        ("from_search", False),
        ("opened", False),
        ("verdict", False),
    ],
    "merged_cells_name_subject_a.csv": [
        (SUBJECT, ["Kiln", "Shelf", "Column 3"]),
        "Take the name from",
    ],
    "sheet_per_coder_no_id.xlsx": [("Every file has the same subjects", True)],
    "outcome_beside_the_raters.csv": [("died", False)],
    "second_row_of_headings.csv": ["Leave out 1 row"],
}


def kappa(app):
    (data,) = source_of(app).study.values()
    return round(kc.cohen_kappa(data).estimate, 3)


@pytest.mark.parametrize("case", [x for x in CASES if "keywords" in x], ids=lambda x: x["files"][0])
def test_the_form_reaches_every_study_with_no_typing_and_the_snippet_has_its_whole_plan(case):
    app = accept(fill(drop(*case["files"]), *POINTING.get(case["files"][0], [])))
    assert is_expected(case, source_of(app).study)
    snippet = next(x.value for x in app.code if "read_study" in x.value)
    call = re.search(r"kc\.read_study\(.*", snippet)[0]
    for name in case["files"]:
        call = call.replace(repr(name), repr(str(SAMPLES / "studies" / name)))
    assert re.search("ratings=|layout='table'", call)
    assert is_expected(case, eval(call))


def test_an_ordinary_file_takes_one_click_and_has_no_result_before_it():
    app = drop("blank-cells.csv")
    assert ("2 raters, 12 subjects, 1 variable" in text(app), len(app.metric)) == (True, 0)
    assert "Cohen's kappa: 0.780" in text(press(app, "Show the result"))
    assert not press(app, "Change how it is read").metric


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_one_click_from_the_empty_page_and_needs_no_answer(name):
    app = press(visit("your_data"), EXAMPLES[name].label)
    assert "Report it" in text(app)
    assert source_of(app, "example").names == EXAMPLES[name].files


def test_a_released_link_opens_its_example():
    assert "**3 raters, 24 subjects, 1 variable.**" in text(
        visit("your_data?from=example&example=long")
    )


def test_the_counts_follow_the_ticks_and_a_visitors_text_stays_text():
    rows = b"<b>1,x,x,<i>\n2,y,y,x\n3,x,y,y\n4,y,y,y"
    app = fill(drop(("a.csv", b"id,Ann,Bo,*Cy*\n" + rows)), ("*Cy*", True))
    assert "3 raters, 4 subjects" in text(app)
    assert ("&lt;b&gt;1" in tables(app), "&lt;i&gt;" in tables(app), "<i>" in tables(app)) == (
        True,
        True,
        False,
    )
    shown = text(fill(app, ("*Cy*", False)))
    assert "2 raters, 4 subjects" in shown
    assert "Did not use 1 column: “\\*Cy\\*”" in shown
    assert "3 raters, 4 subjects" in text(press(app, "Undo"))


def test_files_can_be_added_and_dropped_one_at_a_time_and_a_bad_one_is_named():
    app = drop("per_rater_many_variables_a.csv")
    drop(
        "per_rater_many_variables_b.csv",
        ("paper.pdf", b"%PDF-1.7"),
        app=fill(app, ("Add the next", True)),
    )
    assert "“paper.pdf” is a PDF" in text(app)
    assert "2 raters, 20 subjects, 4 variables" in text(fill(app, ("paper.pdf", False)))
    assert "paper.pdf" not in next(x.value for x in accept(app).code if "read_study" in x.value)


def test_a_marked_label_must_be_settled_and_the_answer_does_not_reach_the_next_file():
    app = drop("missing-code-99.csv")
    assert labelled(app.button, "Show the result").disabled
    assert re.search(r'class="marked"><td>99<', tables(app))
    assert "quadratic weights: 0.800" in text(choose(accept(press(app, "Read “99”")), "Quadratic"))
    assert labelled(drop("missing-code-99.csv", app=app).button, "Show the result").disabled


def test_no_message_speaks_python():
    app = visit("your_data")
    for path in SAMPLES.glob("studies/*_*"):
        shown = "\n".join(x.value for x in drop(path.name, app=app).warning)
        assert not re.search(r"[a-z]=|\[\.\.\.|None|kc\.|\bpass\b", shown.replace("\\", "")), path


def test_a_pdf_is_refused_in_words_and_takes_the_last_result_away():
    app = drop(("paper.pdf", b"%PDF-1.7 and so on"), app=upload("blank-cells.csv"))
    assert "is a PDF" in text(app)
    assert not app.metric


def test_forgetting_frees_the_study():
    app = fill(drop("typing_slip.csv"), ("Count this", "“absent”"))
    source, first = source_of(app), weakref.ref(source_of(app).outcome.draft)
    accept(fill(app, "Read “doubtfull”"))
    held = [
        first,
        *map(weakref.ref, (source.draft.files, source.draft.table, *source.study.values())),
    ]
    assert "Any of these shapes" in text(press(app, "Forget it"))
    gc.collect()
    assert (source.files, [x() for x in held]) == ({}, [None] * 4)


def test_headings_of_two_parts_can_be_turned_round():
    app = fill(
        drop("raters_crossed_with_variables.csv"), ("What does a ticked", "A variable (“Rater1”)")
    )
    assert list(source_of(app).study) == ["Rater1", "Rater2"]


def test_a_skipped_row_can_be_brought_back_and_another_left_out():
    app = drop(("a.csv", b"id,A,B\na,1,1\nb,1,1\nc,0,0\nd,1,0\ne,0,1\nTotal,3,3"))
    assert "5 subjects" in text(app)
    assert "Left out 1 row on request" in text(fill(app, ("Rows to leave out", ["Row 2: a, 1, 1"])))
    assert "5 subjects" in text(app)
    assert list(source_of(app).outcome.draft.study["Ratings"].subjects) == [*"bcde", "Total"]


def test_spellings_can_be_merged_kept_apart_and_marked_as_missing():
    app = press(drop("typing_slip.csv"), "Keep “doubtfull”")
    apart = kappa(app)
    assert kappa(fill(app, ("Count this", "“doubtfull”"), ("as", "“doubtful”"))) == 0.616
    assert "counts as doubtful" in tables(app)
    assert kappa(fill(app, ("as", "a category"))) == apart
    assert "Read “doubtfull” as no rating (2 cells)" in text(fill(app, ("as", "no rating")))
    assert kappa(fill(app, ("as", "a category"))) == apart


def test_spellings_that_count_as_one_can_be_parted():
    app = fill(drop("case-and-spaces.csv"), ("Count this", "“yes”"), ("as", "a category"))
    assert {"Yes", "yes"} < {*source_of(app).study["Ratings"].categories}


def test_a_merge_changes_one_variable_unless_it_is_applied_to_all():
    def sizes():
        return [len(data.scale) for data in source_of(app).study.values()]

    app = fill(
        drop(("a.csv", by_coder())), ("Variable to", "tone"), ("Count this", "“4”"), ("as", "“3”")
    )
    assert sizes() == [5, 4]
    assert "“4” into “3” in “tone”" in text(accept(app))
    fill(app, "Change how", ("Make the same change", True), ("Count this", "“2”"), ("as", "“1”"))
    assert sizes() == [4, 3]


def test_a_name_that_only_one_coder_has_is_listed_and_can_be_matched():
    ann = saved([["id", "grade"], *([f"P{i}", a] for i, (a, _) in enumerate(PAIRS))])
    app = drop(("ann.csv", ann), ("bo.csv", ann.replace(b"P7,", b"Q7,")))
    assert "Only one rater rated 2 subjects: “P7 (ann)” and “Q7 (bo)”" in text(app)
    fill(app, ("If one subject has two", "“Q7”"), ("as the subject", "“P7”"))
    assert "2 raters, 30 subjects" in text(app)
    assert "written differently were matched (“Q7 → P7”)" in text(accept(app))


def test_an_unknown_order_is_picked_before_anything_is_weighted_and_holds_at_once():
    words = (SAMPLES / "inputs/low-medium-high.csv").read_bytes()
    words = words.replace(b"low", b"zig").replace(b"medium", b"alp").replace(b"high", b"mid")
    app = choose(upload(("words.csv", words)), "Quadratic")
    assert not fill(app, ("Pick the categories", ["zig", "alp"])).metric
    assert "quadratic weights: 0.753" in text(fill(app, ("Pick the", ["zig", "alp", "mid"])))


def test_the_alphabet_is_asked_for_and_can_be_changed():
    app = drop(("a.csv", "A;B\nда;да\nнет;нет\nда;нет\nнет;нет".encode("cp1251")))
    assert "нет" in tables(press(app, "Cyrillic"))
    assert "нет" not in tables(fill(app, ("If letters look", "Western")))


def test_an_answer_about_one_sheet_does_not_reach_another():
    coded, full = (
        [["R1", "R2"], *zip(x, x)] for x in ([1, 2, 3] * 6 + [9, 1], [*range(1, 10)] * 3)
    )
    app = fill(drop(("two.xlsx", workbook(Coded=coded, Full=full))), ("Full", False), "Read “9”")
    assert "19 subjects" in text(app)
    assert "27 subjects" in text(fill(app, ("Full", True), ("Coded", False)))


def test_a_look_at_other_sheets_or_another_layout_loses_no_choice():
    rows = [["R1", "R2", "R3"], *([x, x, x] for x in [1, 2, 3] * 6 + [9, 1])]
    app = fill(drop(("two.xlsx", workbook(A=rows, B=rows))), ("R3", False), "Read “9”")
    chosen = source_of(app).plan
    assert [*chosen.ratings] == ["R1", "R2"] and chosen.missing
    assert source_of(fill(app, ("B", False), ("B", True))).plan == chosen
    assert source_of(fill(app, "One subject, as counts", "One subject")).plan == chosen


def test_pasted_cells_stay_after_a_refusal_and_a_change_of_page():
    app = choose(visit("your_data"), "Paste")
    assert sound(app.text_area[0].set_value("one").run()).warning
    accept(app.text_area[0].set_value("31 6 1\n4 22 5\n2 3 16").run())
    app = go(go(app, "chance"), "your_data")
    assert app.text_area[0].value.startswith("31 6 1")
    assert "Cohen's kappa: 0.641" in text(app)


def test_a_typed_table_takes_no_click_even_if_its_rows_add_up_to_100():
    app = choose(visit("your_data"), "Type a table")
    editing.paste(app, "85\t15\n25\t75")
    assert "Cohen's kappa: 0.600" in text(app)


def test_a_typed_table_is_read_and_goes_on_to_the_lessons():
    app = choose(visit("your_data"), "Type a table")
    editing.paste(app, "\tNA\tTotal\nNA\t11\t2\nTotal\t3\t9")
    assert "Cohen's kappa: 0.598" in text(app)
    press(app, "Use this table in the lessons")
    assert app.query_params["table"] in ("11-2_3-9", ["11-2_3-9"])


def test_a_recoded_rater_is_marked_and_reported():
    app = drop(("a.csv", b"R1,R2\n" + b"0,1\n1,2\n1,2\n0,2\n" * 3))
    assert re.search(r'class="marked"><td>2</td><td>0</td><td>9<', tables(app))
    shown = text(accept(press(app, "Read this rater's")))
    assert kappa(app) == 0.5
    assert "R2: 2 → 1” (12 ratings)" in shown
    assert "numbered differently were aligned in 12 ratings" in shown
