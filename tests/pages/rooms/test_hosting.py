import multiprocessing
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import kappa_core as kc
from pages.rooms import database, hosting, membership, polls, records, tasks
from pages.rooms.database import RoomError
from pages.rooms.hosting import Host
from pages.rooms.membership import Answer, Member
from pages.rooms.tasks import Item
from tests.pages.rooms.classes import PREDICTION, SECRET, open_room, rate, showing

PAIR = tasks.Task("Which?", (Item("CONFIDENTIAL"), Item("")), ("No", "Yes"), ordered=False)
JPEGS = [b"CONFIDENTIAL" * 9000, b"second"]


def uses_of(activity):
    return {
        "show": [activity],
        "reveal": [activity],
        "reopen": [activity],
        "start_second_round": [activity],
        "return_to_first_round": [activity],
        "remove": [activity],
        "turnout": [activity],
        "tally": [activity, 1],
        "ratings": [activity, 1],
        "picture": [activity, 0],
        "pictures": [activity],
    }


def test_only_the_host_can_do_anything_that_a_host_does():
    host = open_room(PAIR, JPEGS)
    rate(host, "student", [1])
    before = host.look()
    calls = uses_of(showing(host)) | {"look": [], "end": [], "delete": [], "start": [PAIR]}
    calls["poll"] = ["", PAIR]
    assert set(calls) == {name for name in vars(Host) if name[0] != "_"} - set(Host._fields)
    for secret in ("student", host.code, ""):
        for name, arguments in calls.items():
            with pytest.raises(RoomError, match="Only the browser"):
                getattr(Host(host.code, secret), name)(*arguments)
    assert Host(records.spelled(host.code).lower(), SECRET).look() == before


def test_one_room_cannot_reach_anothers_items():
    host, other = open_room(PAIR, JPEGS), hosting.open_room("another", tasks.FACES)
    before, activity = host.look(), showing(host)
    for name, arguments in uses_of(activity).items():
        if name in ("reveal", "remove", "return_to_first_round"):
            getattr(other, name)(*arguments)
        else:
            with pytest.raises(RoomError, match="no longer in this room"):
                getattr(other, name)(*arguments)
    outsider = Member(other.code, "student")
    with pytest.raises(RoomError, match="no longer in this room"):
        outsider.picture(activity, 0)
    with pytest.raises(RoomError, match="no longer in this room"):
        outsider.answer(Answer(activity.id, 1, 0, 0))
    assert host.look() == before


def test_a_repeated_tap_counts_once_and_a_late_one_not_at_all():
    host = open_room()
    faces, ann = showing(host), Member(host.code, "ann")
    for item, category in [(0, 1), (0, 1), (0, 2), (1, 3), (1, None), (1, None)]:
        ann.answer(Answer(faces.id, 1, item, category))
    host.reveal(faces)
    host.start_second_round(faces, "Mouths only")
    host.reveal(faces)  # a second click, or another tab, that still sees round 1
    ann.answer(Answer(faces.id, 1, 0, 2))  # already saved, so there is nothing to refuse
    with pytest.raises(RoomError, match="closed"):
        ann.answer(Answer(faces.id, 1, 5, 0))
    assert host.ratings(faces, 1).rows.ravel().tolist() == [2] + [-1] * 11
    assert ann.look()[1:] == (faces._replace(round=2, rule="Mouths only"), {})


def test_a_reopened_round_goes_on_from_where_it_was():
    host = open_room()
    rate(host, "ann", [0, 1])
    bob = rate(host, "bob", [0])
    assert bob.standing(showing(host)) is None
    host.reveal(showing(host))
    host.reopen(showing(host))
    assert bob.look()[2] == {0: 0}
    rate(host, "bob", [0, 2])
    assert host.turnout(showing(host)) == (2, 2, 0, 4)


def test_a_poll_interrupts_a_round_and_loses_no_tap_on_its_way():
    host = open_room()
    faces, ann = showing(host), rate(host, "ann", [3])
    for _ in range(2):  # a double click
        host.poll(PREDICTION.id, polls.as_task(PREDICTION))
    ann.answer(Answer(faces.id, 1, 1, 2))
    rate(host, "ann", [1])
    assert host.tally(showing(host), 1).tolist() == [[0, 1, 0]]
    host.show(faces)
    assert ann.look()[1:] == (faces, {0: 3, 1: 2})
    assert len(host.look()[1]) == 2


def test_limits_are_refused_clearly(monkeypatch):
    for change, message in [
        ({"items": (Item("x"),) * 51}, "2 to 50 items"),
        ({"items": (Item("x" * 301),) * 2}, "300 characters"),
        ({"categories": tuple("abcdefghi")}, "2 to 8 categories"),
        ({"categories": ("yes", "yes ")}, "name of its own"),
    ]:
        with pytest.raises(kc.KappaError, match=message):
            open_room(tasks.FACES._replace(**change))
    assert not hosting.hosted(SECRET)
    host = open_room()
    monkeypatch.setattr(membership, "MAX_MEMBERS", 1)
    for limit in ("MAX_ROOMS", "MAX_ROOMS_EACH", "MAX_ITEM_SETS", "MAX_POLLS"):
        monkeypatch.setattr(hosting, limit, 1)
    rate(host, "first", [0])
    for attempt, message in [
        (lambda: rate(host, "second", [0]), "full"),
        (lambda: rate(host, "first", [0] * 13), "no such item"),
        (lambda: rate(host, "first", [4]), "no such item"),
        (lambda: host.start(tasks.COMMENTS), "1 sets of items"),
        (lambda: [host.poll(id, polls.as_task(PREDICTION)) for id in "ab"], "1 polls"),
        (open_room, "Delete one"),
        (lambda: hosting.open_room("another"), "This server"),
    ]:
        with pytest.raises(RoomError, match=message):
            attempt()


def test_pictures_must_fit_the_room_and_the_server(monkeypatch):
    monkeypatch.setattr(hosting, "MAX_ROOM_MB", 0.2)
    monkeypatch.setattr(hosting, "MAX_SERVER_MB", 0.3)
    first, second = open_room(PAIR, JPEGS), open_room(PAIR, JPEGS)
    with pytest.raises(RoomError, match="A room holds"):
        first.start(PAIR, JPEGS[::-1])
    with pytest.raises(RoomError, match="This server holds"):
        open_room(PAIR, JPEGS)
    second.remove(showing(second))
    assert (third := open_room(PAIR, JPEGS)).pictures(showing(third)) == JPEGS


def on_disk(rooms_file):
    return b"".join(path.read_bytes() for path in rooms_file.parent.iterdir())


@pytest.mark.parametrize("ending", ["deleted", "removed", "expired", "expired unvisited"])
def test_what_is_erased_leaves_no_trace_in_the_file_or_its_log(ending, rooms_file, monkeypatch):
    monkeypatch.setattr(database, "SWEEP_SECONDS", 0.05 if ending == "expired unvisited" else 60)
    host = open_room(PAIR, JPEGS)
    rate(host, "student's secret", [0, 1])
    host.start_second_round(showing(host), "CONFIDENTIAL")
    assert b"CONFIDENTIAL" in on_disk(rooms_file)
    assert SECRET.encode() not in on_disk(rooms_file)
    assert b"student's secret" not in on_disk(rooms_file)
    if ending == "deleted":
        host.delete()
    elif ending == "removed":
        host.remove(showing(host))
    else:
        later = time.time() + records.LIFETIME_DAYS * 86_400 + 1
        monkeypatch.setattr(time, "time", lambda: later)
    if ending == "expired":
        with pytest.raises(RoomError, match="No room"):
            host.look()
    deadline = time.monotonic() + 10 * (ending == "expired unvisited")
    while b"CONFIDENTIAL" in on_disk(rooms_file):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_version_1_file_opens_whole_and_its_secrets_keep_working(rooms_file):
    with closing(sqlite3.connect(rooms_file)) as db:
        db.executescript((Path(__file__).parent / "rooms_version_1.sql").read_text())
    (room,) = hosting.hosted("host")
    host = Host(room.code, "host")
    activity, items = showing(host), (Item("Face 1", (6, -8)), Item("Très bien"))
    assert activity.task == ("How happy?", items, ("No", "Yes"), True)
    assert (activity.round, activity.revealed, activity.rule) == (2, False, "Be strict")
    assert host.ratings(activity, 1).rows.tolist() == [[0, 1], [1, -1]]
    assert Member(room.code, "ann").look()[1:] == (activity, {0: 1})
    rate(host, "ann", [1, 0])
    assert host.ratings(activity, 2).rows.tolist() == [[1], [0]]
    host.delete()
    assert b"Be strict" not in on_disk(rooms_file)


def test_a_newer_file_is_left_alone(rooms_file):
    with closing(sqlite3.connect(rooms_file)) as db:
        db.execute("PRAGMA user_version = 999")
    before = rooms_file.read_bytes()
    with pytest.raises(RoomError, match="newer"):
        hosting.hosted(SECRET)
    assert rooms_file.read_bytes() == before


def test_a_damaged_file_is_called_damaged_and_left_alone(rooms_file):
    with closing(sqlite3.connect(rooms_file)) as db:
        db.executescript((Path(__file__).parent / "rooms_version_1.sql").read_text())
    for damaged in (rooms_file.read_bytes()[:5000], b"no database at all" * 100):
        rooms_file.write_bytes(damaged)
        with pytest.raises(RoomError, match="is damaged"):
            hosting.hosted(SECRET)
        assert rooms_file.read_bytes() == damaged


def a_class_rates(code, activity, acknowledged):
    def student(n):
        for item in range(12):
            Member(code, f"student {n}").answer(Answer(activity, 1, item, (n + item) % 4))
            acknowledged[12 * n + item] = 1

    with ThreadPoolExecutor(100) as pool:
        list(pool.map(student, range(100)))


def test_a_hundred_raters_at_once_lose_and_double_nothing_across_a_kill():
    host, context = open_room(), multiprocessing.get_context("spawn")
    faces, acknowledged = showing(host), context.RawArray("b", 1200)
    server = context.Process(target=a_class_rates, args=(host.code, faces.id, acknowledged))
    server.start()
    while sum(acknowledged) < 200 and server.is_alive():
        time.sleep(0.001)
    server.kill()
    server.join()
    for n, items in enumerate(np.reshape(acknowledged, (100, 12))):
        assert set(np.flatnonzero(items)) <= set(Member(host.code, f"student {n}").look()[2])
    a_class_rates(host.code, faces.id, acknowledged)
    ratings = host.ratings(faces, 1)
    assert ratings.rows.shape == (12, 100)
    assert (ratings.margins == 3).all()
