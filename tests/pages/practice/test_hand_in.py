import json
import random
import string
from pathlib import Path

import pytest

from kappa_core import KappaError
from pages.practice import gradebook, hand_in, sets
from pages.practice.exercises import BY_LESSON
from pages.practice.hand_in import HandIn
from pages.practice.sets import SetName
from pages.practice.submissions import Submission
from tests.pages.practice.answering import code

# Written by version 1, and never to be made again: students hold codes like these.
RELEASED = json.loads(Path(__file__).with_name("hand_in_version_1.json").read_text("utf-8"))
# Of homework sets 1 to 1,000 on each topic, as release 2.0.0 drew them.
FINGERPRINTS = json.loads(Path(__file__).with_name("fingerprints.json").read_text("utf-8"))
HOMEWORK = sets.draw(SetName(("chance", "weights"), 4821, homework=True))


def marked(text):
    piles, refusals = gradebook.sort([Submission(1, "Ada", text)])
    for name, pile in piles.items():
        book, refusals = gradebook.mark(name, pile)
        if book.students:
            return book
    return refusals[0].reason


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["set"])
def test_a_version_1_code_keeps_its_exercises_and_its_marks(case):
    work = hand_in.read(case["code"])
    assert (work.name.key, list(work.attempts), work.code) == (
        case["set"],
        case["attempts"],
        case["code"],
    )
    book = marked(case["code"])
    assert book.by_student()[1][3:-2] == case["marks"]


@pytest.mark.parametrize("every", [100, pytest.param(1, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("topic", BY_LESSON)
def test_every_homework_is_drawn_as_it_was_released(topic, every):
    names = (SetName((topic,), number, homework=True) for number in range(1, 1001, every))
    drawn = [f"{sets.draw(name).fingerprint:08x}" for name in names]
    assert drawn == FINGERPRINTS[topic].split()[::every]


def test_the_released_codes_cover_every_kind_and_topic():
    pinned = {kind for case in RELEASED for kind in sets.kinds(SetName.of(case["set"]))}
    assert pinned == {kind for kinds in BY_LESSON.values() for kind in kinds}
    assert set(hand_in.TOPIC_BITS) == set(BY_LESSON)


def test_any_attempts_come_back_as_they_were():
    dice = random.Random(1)
    for _ in range(500):
        topics = sets.in_order(dice.sample(list(BY_LESSON), dice.randint(1, 10)))
        attempts = tuple(
            dice.choice(
                [None, round(dice.uniform(-1, 1) * dice.choice([1, 99_999]), dice.randint(0, 4))]
            )
            for _ in range(30)
        )
        name = SetName(topics, dice.randint(1, sets.LAST_NUMBER), homework=True)
        work = HandIn(name, dice.getrandbits(32), dice.getrandbits(32), attempts)
        assert hand_in.read(work.code) == hand_in.read(work.code.lower()) == work


def test_a_damaged_code_is_refused_and_never_misread():
    whole = code(HOMEWORK)
    assert len(whole) < 80
    damaged = set()
    for i in range(len(whole)):
        damaged |= {whole[:i], whole[:i] + whole[i + 1 :]}
        damaged.add(whole[:i] + whole[i : i + 2][::-1] + whole[i + 2 :])
        for letter in string.ascii_uppercase + string.digits:
            damaged |= {whole[:i] + letter + whole[i + 1 :], whole[:i] + letter + whole[i:]}
    refused = 0
    for text in damaged:
        try:
            assert hand_in.read(text) == hand_in.read(whole)  # such as 0 typed for O
        except KappaError:
            refused += 1
    assert refused > 0.98 * len(damaged)


def test_a_code_of_another_version_is_named():
    assert "version 2" in marked(code(HOMEWORK).replace("KAPPA1", "KAPPA2"))


def test_a_code_is_refused_once_its_exercises_have_changed(monkeypatch):
    before = code(HOMEWORK)
    monkeypatch.setattr(sets, "draw", sets.draw.__wrapped__)
    assert marked(before).students
    for topic in HOMEWORK.name.topics:
        redrawn = [
            k._replace(make=lambda d, k=k: d.whole(1, 2) and k.make(d)) for k in BY_LESSON[topic]
        ]
        monkeypatch.setitem(BY_LESSON, topic, redrawn)
    assert marked(before) == hand_in.CHANGED
