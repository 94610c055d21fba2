"""Bringing files to Your data, as an impatient visitor does."""

import sys

from tests.browser import editing, harness
from tests.browser.harness import ROOT, eventually, expect, meaning, metric, settle

SAMPLES = ROOT / "tests/reading"


def made(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def sample(name):
    return made(name, next(SAMPLES.glob(f"*/{name}")).read_bytes())


def drop(page, *files):
    page.locator("input[type=file]").set_input_files(files)


def read(page, *files):
    drop(page, *files)
    expect(page.get_by_text(f"Using {files[0]['name']}")).to_be_visible()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).click()


def accept(page, *files):
    read(page, *files)
    press(page, "Show the result")


def test_each_file_starts_afresh_and_a_refusal_takes_the_last_result_away(visit, tmp_path):
    page = visit("your_data")
    accept(page, sample("unused-middle-category.csv"))
    page.get_by_role("radio", name="Quadratic").click()
    expect(metric(page, "quadratic")).to_have_text("0.677")
    read(page, sample("typing_slip.csv"))
    press(page, "Read “doubtfull” as")
    press(page, "Show the result")
    expect(metric(page, "Cohen's kappa")).to_have_text("0.616")
    accept(page, sample("subjects_named_like_totals.csv"))
    expect(metric(page, "Cohen's kappa")).to_have_text("0.545")
    assert "weights" not in page.url

    (large := tmp_path / "large.csv").write_bytes(b"1,2\n" * 5_750_000)
    drop(page, SAMPLES / "inputs/blank-cells.csv", large)
    expect(page.get_by_text("Together the files are larger than 20 MB")).to_be_visible()
    expect(page.get_by_test_id("stMetric")).to_have_count(0)
    read(page, sample("blank-cells.csv"))
    expect(page.get_by_text("larger than 20 MB")).to_have_count(0)
    read(page, made("paper.pdf", b"%PDF-1.7"))
    expect(page.get_by_text("is a PDF")).to_be_visible()
    expect(page.get_by_test_id("stMetric")).to_have_count(0)


def test_the_form_is_filled_in_by_quick_taps_on_a_slow_network(visit):
    page = visit("your_data", harness.PHONE, has_touch=True)
    read(page, *(sample(f"per_rater_many_variables_{x}.csv") for x in "ab"))
    foot = page.locator("[class*=st-key-form-foot]")
    expect(foot).to_contain_text("2 raters, 20 subjects, 4 variables")
    expect(foot).to_be_in_viewport()
    rows = page.locator("[class*=st-key-first-rows]")
    for name in "glaze", "finish":
        rows.get_by_text(name).tap()
    expect(foot).to_contain_text("2 variables")
    expect(foot).to_contain_text("This leaves out 2 columns")
    settle(page).get_by_role("button", name="Undo").dblclick()
    expect(foot).to_contain_text("3 variables")
    settle(page, 400)
    rows.get_by_text("shape").tap()
    page.get_by_role("button", name="Show the result").tap()
    expect(page.get_by_text("The reliability table")).to_be_visible()
    expect(page.get_by_text("2 raters, 20 subjects, 2 variables")).to_be_visible()


def test_a_picture_picks_the_layout_and_a_reload_asks_first(visit):
    page, dialogs = visit("your_data"), []
    read(page, sample("over_200_raters.csv"))
    page.locator("[class*=st-key-layout-card-off-raters_in_rows]").click(
        position={"x": 30, "y": 30}
    )
    expect(page.get_by_text("210 raters, 8 subjects")).to_be_visible()
    page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    settle(page).reload()
    assert dialogs == ["beforeunload"]


def test_a_table_pasted_into_the_editor_goes_on_to_the_lessons(visit):
    page = visit("your_data?from=table")
    editing.paste(page, "\tNot sure\tVery sure\nNot sure\t11\t2\nVery sure\t3\t8")
    editing.type_in(page, 1, 1, "9")
    expect(metric(page, "Cohen's kappa")).to_have_text("0.598")
    press(page, "Use this table in the lessons")
    page.wait_for_url("**/chance?*table=11-2_3-9*")
    expect(meaning(page)).to_contain_text("0.598")


# The app, leaving a mark for each study's ratings as the server lets go of them.
WATCHED = """
import pathlib, sys, weakref
from streamlit.web.cli import main
import kappa_core as kc

marks, start = pathlib.Path(sys.argv.pop(1)), kc.Study.__init__

def start_watched(self, variables, *rest):
    start(self, variables, *rest)
    (data,) = variables.values()
    weakref.finalize(data, (marks / str(data.n_subjects)).touch)

kc.Study.__init__ = start_watched
main()
"""


def test_the_server_lets_go_on_forget_it_and_after_the_visitor_leaves(visit, tmp_path):
    command = [sys.executable, "-c", WATCHED, str(tmp_path), "run", str(ROOT / "streamlit_app.py")]
    with harness.Server(command, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="2") as server:
        page = visit(f"{server.url}/your_data")
        expect(page.get_by_text("two minutes after you close this tab")).to_be_visible()
        read(settle(page), sample("blank-cells.csv"))
        assert "UploadedFileManager" not in page.request.get(f"{server.url}/_stcore/metrics").text()
        assert not (tmp_path / "12").exists()
        press(page, "Forget it")
        assert eventually((tmp_path / "12").exists)
        read(settle(page), sample("case-and-spaces.csv"))
        assert not (tmp_path / "8").exists()
        page.close()
        assert eventually((tmp_path / "8").exists)
