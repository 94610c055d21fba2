import re
from urllib.parse import urlencode

from pages.practice import hand_in, sets
from pages.practice.sets import SetName
from tests.pages.driver import choose, labelled, press, sound, text, visit
from tests.pages.practice.answering import answer, code, work_through


def test_homework_goes_out_as_a_link_and_comes_back_as_marks():
    lecturer = visit("homework")
    sound(lecturer.pills[0].set_value(lecturer.pills[0].options[2:0:-1]).run())
    query = lecturer.code[0].value.partition("?")[2]
    assert (
        visit(f"homework?{urlencode(lecturer.query_params, doseq=True)}")
        .code[0]
        .value.endswith(query)
    )
    number = int(re.fullmatch(r"topics=weights-paradoxes&set=(\d+)", query)[1])
    exercises = sets.draw(SetName(("weights", "paradoxes"), number, homework=True))

    student = visit(f"homework?{query}")
    assert not [b for b in student.button if str(b.key).startswith("download")]
    assert "not proof against cheating" in text(student)
    handed_in = work_through(student, exercises).code[0].value
    assert not [b for b in student.button if str(b.key).startswith("download")]
    assert hand_in.read(handed_in).ticket

    lines = f"Ada {handed_in}\n*Bo* {handed_in[:-9]}\nCy {code(exercises, 5, {0: None})}"
    labelled(lecturer.text_area, "Paste").set_value(lines)
    shown = text(press(lecturer, "Mark them"))
    assert "Students: 2" in shown
    assert "| 2 | \\*Bo\\* | This code is damaged" in shown
    total = len(exercises.questions)
    assert list(lecturer.dataframe[0].value["Right"]) == [total, total - 1]
    review = labelled(lecturer.selectbox, "Go through")
    assert "50% got this right" in text(sound(review.set_value(review.options[0]).run()))


def restore(app, typed):
    labelled(app.text_input, "Your own hand-in code").set_value(typed)
    return press(app, "Bring them back")


def test_a_hand_in_code_brings_its_answers_back_and_changes_no_first_attempt():
    exercises = sets.draw(SetName(("validity",), 12, homework=True))
    held = code(exercises, 7, {0: 99, 5: None})
    assert "damaged" in text(restore(visit("homework"), held[:-2]))
    assert choose(restore(visit("homework"), f" {held.lower()} "), "Hand in").code[0].value == held

    started = answer(visit("homework?topics=validity&set=12"), exercises.questions[0], 98)
    merged = choose(restore(started, held), "Hand in").code[0].value
    assert merged == code(exercises, 7, {0: 98, 5: None})


def test_a_homework_link_with_an_unknown_topic_says_so():
    assert "damaged" in visit("homework?topics=chance-dancing&set=5").warning[0].value
