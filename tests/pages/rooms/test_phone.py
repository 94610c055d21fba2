import json

from pages.rooms import phone, polls, tasks
from pages.rooms.membership import Member
from pages.rooms.tasks import Item
from tests.pages.rooms.classes import PREDICTION, open_room, rate, showing


def seen(member):
    return phone.reply(member, {})["screen"]


def test_a_phone_is_sent_the_same_whatever_the_answer_is_until_the_reveal(monkeypatch, tmp_path):
    def replies(answer):
        monkeypatch.setenv("KAPPA_LAB_ROOMS", str(tmp_path / str(answer)))
        host = open_room(tasks.FACES._replace(items=(Item("x", reference=answer),) * 2))
        ann = rate(host, "ann", [])
        rate(host, "bob", [1, 1])
        sent = [phone.reply(ann, {}), phone.reply(rate(host, "ann", [0, 0]), {})]
        prediction = PREDICTION._replace(answer=PREDICTION.options[answer])
        host.poll(prediction.id, polls.as_task(prediction))
        sent += [phone.reply(ann, {}), phone.reply(rate(host, "ann", [0]), {})]
        host.start_second_round(showing(host))
        sent.append(phone.reply(ann, {}))
        host.reveal(showing(host))
        return json.dumps(sent).replace(host.code, ""), seen(ann)["figures"][0]

    (before, after), (other_before, other_after) = replies(0), replies(1)
    assert before == other_before
    assert (after, other_after) == (("The answer", "None"), ("The answer", "Some"))


def test_a_phone_that_stopped_half_way_follows_every_move_of_the_host():
    host = open_room()
    ann, faces, stamp = rate(host, "ann", [0, 1]), showing(host), None
    for move, heading in [
        (lambda: None, "Round 1: item 3 of 12"),
        (lambda: host.reveal(faces), "Round 1 has closed"),
        (lambda: host.reopen(faces), "Round 1: item 3 of 12"),
        (lambda: host.start_second_round(faces), "Round 2: item 1 of 12"),
        (lambda: host.poll("luck", polls.as_task(PREDICTION)), "What do you predict?"),
        (lambda: host.show(None), "You have joined"),
        (host.end, "The class has ended"),
        (lambda: host.show(faces), "Round 2: item 1 of 12"),
        (host.delete, "This room is not open"),
    ]:
        move()
        reply = phone.reply(ann, {"stamp": stamp})
        assert reply["screen"]["heading"] == heading
        stamp = reply["stamp"]
        assert "screen" not in phone.reply(ann, {"stamp": stamp})


def test_a_phone_that_leaves_stops_counting_but_its_answers_stay():
    host = open_room()
    ann, bob = rate(host, "ann", [0]), Member(host.code, "bob")
    bob.join()
    for member in (ann, bob):
        member.leave()
    assert (host.look()[0].members, host.turnout(showing(host))) == (0, (1, 1, 0, 1))
    bob.join()
    assert (host.look()[0].members, host.turnout(showing(host)).members) == (1, 2)


def test_a_tap_that_comes_too_late_is_told_so():
    host = open_room()
    ann = Member(host.code, "ann")
    answer = seen(ann)["choices"][2].answer
    host.reveal(showing(host))
    reply = phone.reply(ann, {"tap": 7, "answer": list(answer)})
    assert (reply["heard"], reply["screen"]["heading"]) == (7, "Round 1 has closed")
    assert "not counted" in reply["refusal"]


def test_a_student_is_compared_with_the_class_and_the_reference():
    items = Item("a", reference=0), Item("b", reference=0), Item("c")
    host = open_room(tasks.COMMENTS._replace(items=items))
    Member(host.code, "only watching").join()
    ann = rate(host, "ann", [0, 1, 2])
    rate(host, "bob", [0, 1, 3])
    rate(host, "cat", [0, 2])
    host.reveal(showing(host))
    # Ann matches 2 of 2, 1 of 2 and 0 of 1. Of all pairs, 3 of 3, 1 of 3 and 0 of 1 agree,
    # and as in the room's kappa the items with three raters count twice.
    assert [value for _, value in seen(ann)["figures"]] == ["60%", "53%"]
    assert "You gave the reference answer for 1 of 2 items." in seen(ann)["notes"]
    assert not seen(Member(host.code, "only watching"))["figures"]
