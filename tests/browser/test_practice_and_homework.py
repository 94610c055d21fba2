import csv
import json

from pages.practice import hand_in, sets
from pages.practice.hand_in import DAMAGED
from pages.practice.questions import Selection
from pages.practice.sets import SetName
from tests.browser.harness import (
    ASLEEP,
    PHONE,
    button,
    downloaded_text,
    expect,
    press,
    settle,
    stored,
)
from tests.pages.practice.answering import right_answer


def answer(page, question, value):
    form = page.get_by_test_id("stForm").filter(has_text=question.ask)
    if isinstance(question, Selection):
        form.get_by_text(question.options[value].text, exact=True).click()
    else:
        form.get_by_role("textbox").fill(str(value))
    press(button(form, "Check"))


def test_on_a_phone_answers_are_checked_and_kept_and_the_next_question_is_in_view(visit):
    entries = sets.draw(SetName(("many_judges",), 2)).entries
    page = visit("practice?topic=many_judges&set=2&exercise=3", PHONE, has_touch=True)
    table = page.get_by_role("table").bounding_box()
    assert table["x"] + table["width"] < PHONE["width"] - 16
    for done, question in enumerate(entries[2].exercise.questions, 1):
        answer(page, question, right_answer(question))
        expect(page.get_by_test_id("stAlertContentSuccess")).to_have_count(done)
    button(page, "Next exercise").hover()
    for _ in range(2):  # a double tap
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(250)
    expect(page.get_by_role("heading", name="4. Find the flaw")).to_be_in_viewport()

    page.reload()
    page.get_by_role("radio", name="3 ✓").click()
    expect(page.get_by_test_id("stAlertContentSuccess")).to_have_count(3)
    first = right_answer(entries[2].exercise.questions[0])
    expect(page.get_by_test_id("stForm").get_by_role("textbox").first).to_have_value(f"{first:g}")


def test_the_shuffles_table_is_clear_of_the_question(visit):
    page = visit("practice?topic=permutation&set=2&exercise=2")
    table, form = (
        page.get_by_role("table").bounding_box(),
        page.get_by_test_id("stForm").bounding_box(),
    )
    assert table["x"] + table["width"] < form["x"]


def test_a_students_homework_survives_a_reload_and_reaches_the_lecturers_csv(
    visit, busy_neighbours
):
    exercises = sets.draw(SetName(("validity",), 12, homework=True))
    misses, bill = exercises.entries[0].exercise.questions
    student = visit("homework?topics=validity&set=12")
    answer(student, misses, misses.slips[0].value)
    expect(student.get_by_text(misses.slips[0].comment)).to_be_visible()
    student.wait_for_function("localStorage.kappaLabProgress?.includes('ticket/')")
    student.reload()
    expect(student.get_by_text(misses.slips[0].comment)).to_be_visible()
    for done, question in enumerate([misses, bill], 1):
        answer(student, question, question.answer)
        expect(student.get_by_test_id("stAlertContentSuccess")).to_have_count(done)
    expect(button(student, "Answer key")).to_have_count(0)
    student.get_by_role("radio", name="Hand in").click()
    code = student.get_by_text("KAPPA1-").inner_text()

    lecturer = visit("homework")
    export = f"Name,Answer\nZoë,{code}\nBo,{code[:-3]}\n".encode()
    file = {"name": "export.csv", "mimeType": "text/csv", "buffer": export}
    lecturer.locator("input[type=file]").set_input_files(file)
    expect(lecturer.get_by_test_id("stMarkdown").get_by_role("row", name="Bo")).to_contain_text(
        "damaged"
    )
    expect(lecturer.get_by_text("Swapped misses and false alarms (1)")).to_be_visible()
    marks, refused = csv.DictReader(downloaded_text(lecturer, "Download the marks").splitlines())
    assert [marks[key] for key in ("Student", "Right", "Q1a", "Q1b", "Q2")] == [
        "Zoë",
        "1",
        "0",
        "1",
        "",
    ]
    assert (refused["Student"], refused["Right"], refused["Note"]) == ("Bo", "", DAMAGED)


def test_saved_answers_open_and_damaged_ones_are_passed_over(visit):
    exercises = sets.draw(SetName(("validity",), 12, homework=True))
    key = "answers/homework 12 validity/407cb87e"
    values = {
        f"{key}/1": [[99, exercises.questions[0].answer]],
        f"{key}/2": [[17, "x"]],
        f"{key}/3": 5,
        "answers/nonsense": [],
        "ticket/homework 12 validity": "x",
    }
    page = visit("homework")
    saved = json.dumps({"version": 1, "values": values})
    page.evaluate("saved => { localStorage.kappaLabProgress = saved }", saved)
    page.reload()
    button(page, "Validity, set 12: 1 of 6 questions tried, 0 right").click()
    expect(page.get_by_test_id("stAlertContentSuccess")).to_have_count(1)


def test_two_tabs_share_one_ticket_and_a_first_attempt_is_written_once(visit):
    exercises = sets.draw(SetName(("validity",), 12, homework=True))
    misses, bill, other = exercises.questions[:3]
    awake = visit("homework?topics=validity&set=12")
    asleep = visit("homework?topics=validity&set=12", beside=awake, script=ASLEEP)
    answer(awake, misses, 77)
    expect(button(awake, "Check")).to_have_count(2)
    ticket = stored(settle(awake))["ticket/homework 12 validity"]
    answer(asleep, misses, 78)
    expect(asleep.get_by_test_id("stForm").get_by_role("textbox").first).to_have_value("77")
    answer(settle(asleep), bill, bill.answer)
    expect(awake.get_by_test_id("stAlertContentSuccess")).to_have_count(1)
    press(button(awake, "Next exercise"))
    answer(awake, other, right_answer(other))
    settle(awake)
    asleep.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    for tab in (asleep, awake):
        press(settle(tab).get_by_role("radio", name="Hand in"))
        code = hand_in.read(tab.get_by_text("KAPPA1-").inner_text())
        assert code.ticket == ticket
        assert code.attempts[:4] == (77, bill.answer, right_answer(other), None)


def test_full_storage_is_said_and_the_answers_last_as_long_as_the_tab(visit):
    misses, bill = sets.draw(SetName(("validity",), 12, homework=True)).questions[:2]
    page = visit("homework?topics=validity&set=12")
    expect(page.get_by_text("kept only in this browser")).to_be_visible()
    page.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2)
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
    }""")
    answer(page, misses, misses.answer)
    expect(page.get_by_text("This browser is not saving anything")).to_be_visible()
    expect(page.get_by_text("kept only in this browser")).to_have_count(0)
    answer(settle(page), bill, bill.answer)
    expect(page.get_by_test_id("stAlertContentSuccess")).to_have_count(2)
