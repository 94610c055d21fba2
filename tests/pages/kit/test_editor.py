"""What the table editor makes of typed and pasted text."""

import random
from functools import partial
from itertools import product

import pytest

from kappa_core import KappaError
from pages.kit import editor_cells as cells
from pages.kit.editor_paste import pasted
from pages.kit.editor_sheet import Edge, EditedTable
from tests.pages import editing
from tests.pages.driver import text, visit

CATEGORIES = Edge("category", ("a", "b", "c"), range(2, 8), named=True)
TABLE = EditedTable(
    ((88, 10, 2), (14, 40, 6), (18, 10, 12)), CATEGORIES, CATEGORIES, cells.count, True
)
COUNTS = EditedTable(
    ((1, 4, 0), (2, 0, 3)), Edge.numbered("subject", 2, range(2, 41)), CATEGORIES, cells.count
)
RATINGS = EditedTable(
    (("A", "B"), ("B", "B")),
    Edge.numbered("applicant", 2, range(2, 41)),
    Edge.numbered("judge", 2, range(2, 9)),
    partial(cells.rating, categories="ABC"),
)


@pytest.mark.parametrize(
    ("read", "typed", "value"),
    [
        *[(cells.count, typed, 1200) for typed in ("1,200", "1 200", "1'200", "1200.0", "1.2e3")],
        *[(cells.count, typed, 5) for typed in ("5.0", "5,0", "+5", "05", "５")],
        *[(cells.weight, typed, 0.2) for typed in ("0.2", ".2", "0,2", "0,200")],
        (cells.count, "", 0),
        (cells.count, "1.000.000", 1_000_000),
        (cells.weight, "25", 25),
        (cells.weight, "1.125", 1.125),
        (cells.amount, "2.5%", 2.5),
        (partial(cells.rating, categories=["Sad", "Sadder"]), "sad", "Sad"),
        (partial(cells.rating, categories=["Happy", "Sad"]), "h", "Happy"),
    ],
)
def test_ordinary_spellings_are_read(read, typed, value):
    assert read(typed) == value


@pytest.mark.parametrize(
    ("read", "typed", "reason"),
    [
        *[(cells.count, typed, "not a whole number") for typed in ("12.5", "0.44", "1,5")],
        *[(cells.count, typed, "below zero") for typed in ("-3", "−3")],
        *[(cells.count, typed, "not a number") for typed in ("ten", "nan", "inf", "1_0", "8 1")],
        (cells.count, "44%", "percentage"),
        (cells.count, "1e999", "too large"),
        (cells.count, "5.000", "could mean 5 or 5000"),
        (cells.weight, "1,500", "could mean 1.5 or 1500"),
        (cells.weight, "1e-9", "too small"),
        (partial(cells.rating, categories=["Sad", "Scared"]), "s", "Sad, Scared"),
        (partial(cells.name, others=["Yes"]), "yes", "already"),
    ],
)
def test_anything_else_is_refused_with_the_reason(read, typed, reason):
    with pytest.raises(KappaError, match=reason):
        read(typed)


@pytest.mark.parametrize(
    ("paste", "names"),
    [
        ("40\t9\r\n6\t45\r\n", ("a", "b")),
        ("40 9\n\n6  45", ("a", "b")),
        ("40,9\n6,45", ("a", "b")),
        ("40, 9\n6, 45", ("a", "b")),
        ("40;9;49\n6;45;51\n46;54;100", ("a", "b")),
        ("40\t9\t49\n6\t45\t51\n46\t54\t", ("a", "b")),
        ("\tYes\tNo\nYes\t40\t9\nNo\t6\t45", ("Yes", "No")),
        ("Yes\tNo\nYes\t40\t9\nNo\t6\t45", ("Yes", "No")),
        ("Yes\tNo\n40\t9\n6\t45", ("Yes", "No")),
        ("Yes\tNo\tTotal\n40\t9\t49\n6\t45\t51\n46\t54\t100", ("Yes", "No")),
        ("\tNo\tYes\nYes\t9\t40\nNo\t45\t6", ("Yes", "No")),
        (
            "Table 1\nB\tYes\tNo\tTotal\nYes\t40\t9\t49\nNo\t6\t45\t51\nSum\t46\t54\t100",
            ("Yes", "No"),
        ),
        ("\t1\t2\n1\t40\t9\n2\t6\t45", ("1", "2")),
        ("B by A\t0\t1\tAll\n0\t40\t9\t49\n1\t6\t45\t51\nAll\t46\t54\t100", ("0", "1")),
        ("Very ill Not ill\nVery ill 40 9\nNot ill 6 45", ("Very ill", "Not ill")),
        ("| | Yes | No |\n|---|---|---|\n| Yes | 40 | 9 |\n| No | 6 | 45 |", ("Yes", "No")),
    ],
)
def test_a_pasted_table_is_found_among_its_headings_and_totals(paste, names):
    assert pasted(TABLE, 0, 0, paste)[0].content == (((40, 9), (6, 45)), names, names)


@pytest.mark.parametrize(
    ("paste", "reason"),
    [
        ("1\t2\t3\t4\n5\t6\t7\t8\n1\t2\t3\t4", "as many rows as columns"),
        ("1,200\n3,400", "commas"),
        ("1\t2\n3", "differ in length"),
        ("1\tx\n3\t4", "“x” is not a number"),
        ("0.44\t0.06\n0.1\t0.4", "not a whole number"),
        ("Yes\t40\t9\nNo\t6\t45\nTotal\t46\t55", "do not add up"),
        ("\tNo\tMaybe\nYes\t9\t40\nNo\t45\t6", "same categories"),
        ("1 2 3 4 5 6 7 8\n" * 8, "from 2 to 7 categories"),
    ],
)
def test_a_paste_that_cannot_be_the_table_is_refused(paste, reason):
    with pytest.raises(KappaError, match=reason):
        pasted(TABLE, 0, 0, paste)


def test_a_few_pasted_cells_land_at_the_cursor_and_the_table_grows():
    sheet, _ = pasted(TABLE, 2, 2, "7\t8")
    assert sheet.cells == ((88, 10, 2, 0), (14, 40, 6, 0), (18, 10, 7, 8), (0, 0, 0, 0))
    assert sheet.columns.names == ("a", "b", "c", "Category 4")


def test_subjects_are_pasted_with_or_without_their_numbers():
    sheet, _ = pasted(COUNTS, 0, 0, "Subject\tYes\tNo\tTotal\n1\t2\t3\t5\n2\t5\t0\t5\n3\t1\t4\t5")
    assert sheet.content == (((2, 3), (5, 0), (1, 4)), ("1", "2", "3"), ("Yes", "No"))
    for paste in ("Applicant\t1\t2\t3\n1\ta\tb\t\n2\tC\tC\tA", "Ann\tBo\tCy\nA\tB\t\nC\tC\tA"):
        assert pasted(RATINGS, 0, 0, paste)[0].cells == (("A", "B", None), ("C", "C", "A"))


def test_any_category_can_be_removed_down_to_two():
    smaller = TABLE.removed("rows", 0)
    assert smaller.content == (((40, 6), (10, 12)), ("b", "c"), ("b", "c"))
    with pytest.raises(KappaError):
        smaller.removed("rows", 0)


def test_no_paste_breaks_a_table():
    chance, pieces = random.Random(1), [*'\t\t\n\n,;| ."-112A', "Total", "Subject"]
    for sheet, length in product([TABLE, COUNTS, RATINGS] * 300, range(20)):
        try:
            new, _ = pasted(sheet, 0, 0, "".join(chance.choices(pieces, k=length)))
        except KappaError:
            continue
        assert [len(row) for row in new.cells] == [len(new.columns.names)] * len(new.rows.names)


def test_what_is_typed_into_a_cell_that_a_paste_has_just_removed_is_dropped():
    paste = {"action": "paste", "row": 0, "column": 0, "text": "1 2\n3 0"}
    late = {"action": "type", "row": 9, "column": 2, "text": "7"}
    app = editing.send(visit("fleiss?step=kappa"), paste, late)
    assert editing.shown(app)["cells"] == [["1", "2"], ["3", "0"]]
    assert len(editing.shown(editing.send(app, {"action": "undo"}))["cells"]) == 10


def test_plan_a_study_uses_a_share_of_two_and_a_half():
    app = visit("plan_a_study")
    app.session_state["Categories, weights and confidence"] = True
    editing.type_in(app.run(), 0, 2, "2.5")
    assert app.query_params["shares"] in ("50-30-2.5", ["50-30-2.5"])
    assert "61%, 36%, 3%" in text(visit("plan_a_study?shares=50-30-2.5"))
