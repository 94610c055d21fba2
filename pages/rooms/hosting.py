"""What a host may do to a room. Every right is checked here, not on the page."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

import kappa_core as kc

from . import records
from .database import RoomError, transaction
from .records import ALPHABET, CODE_LENGTH, LIFETIME_DAYS, Activity, Room, hashed
from .tasks import MAX_TEXT, Task

MAX_ROOMS, MAX_ROOMS_EACH = 500, 10
MAX_ITEM_SETS, MAX_POLLS = 20, 200  # in one room
MAX_ROOM_MB, MAX_SERVER_MB = 30, 600  # of pictures


class Turnout(NamedTuple):
    members: int  # those who are here, and any who answered before they left
    started: int
    finished: int
    answers: int


def open_room(secret: str, task: Task | None = None, pictures: Sequence[bytes] = ()) -> "Host":
    code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
    with transaction() as db:
        query = "SELECT count(*), total(host = ?) FROM rooms"
        on_server, own = db.execute(query, (hashed(secret),)).fetchone()
        if own >= MAX_ROOMS_EACH:
            raise RoomError(
                f"You have {MAX_ROOMS_EACH} rooms open, which is the limit. Delete one first."
            )
        if on_server >= MAX_ROOMS:
            raise RoomError(
                f"This server holds {MAX_ROOMS} rooms, which is its limit. Try later, or run your "
                "own."
            )
        row = code, hashed(secret), time.time() + LIFETIME_DAYS * 86_400
        db.execute("INSERT INTO rooms (code, host, expires) VALUES (?, ?, ?)", row)
        if task:
            _start(db, records.room(db, code), task, pictures)
    return Host(code, secret)


def hosted(secret: str) -> dict[Room, list[Activity]]:
    """This host's rooms, newest first."""
    with transaction() as db:
        query = "SELECT code FROM rooms WHERE host = ? ORDER BY expires DESC"
        codes = db.execute(query, (hashed(secret),)).fetchall()
        rooms = [records.room(db, code) for (code,) in codes]
        return {room: records.activities(db, room) for room in rooms}


class Host(NamedTuple):
    """A claim to run a room, which each method checks. Doing anything twice is doing it once."""

    code: str
    secret: str

    @contextmanager
    def _room(self, *, erases: bool = False) -> Iterator[tuple[sqlite3.Connection, Room]]:
        with transaction(erases=erases) as db:
            room = records.room(db, self.code)
            query = "SELECT 1 FROM rooms WHERE code = ? AND host = ?"
            if not db.execute(query, (room.code, hashed(self.secret))).fetchone():
                raise RoomError("Only the browser that opened this room can run it.")
            yield db, room

    def look(self) -> tuple[Room, list[Activity]]:
        with self._room() as (db, room):
            return room, records.activities(db, room)

    def start(self, task: Task, pictures: Sequence[bytes] = ()) -> None:
        """Put a set of items on the phones. It has a picture for every item, or for none."""
        with self._room() as (db, room):
            _start(db, room, task, pictures)

    def poll(self, prediction: str, task: Task) -> None:
        with self._room() as (db, room):
            _start(db, room, task, prediction=prediction)

    def show(self, activity: Activity | None) -> None:
        """Send the phones back to an activity, as it stands. With None they wait."""
        with self._room() as (db, room):
            _show(db, room, records.activity(db, room, activity.id).id if activity else None)

    def end(self) -> None:
        """The phones are told so. Showing them anything starts the class again."""
        with self._room() as (db, room):
            db.execute("UPDATE rooms SET showing = NULL, ended = 1 WHERE code = ?", (room.code,))

    def reveal(self, activity: Activity) -> None:
        self._change(activity, "revealed = 1")

    def reopen(self, activity: Activity) -> None:
        self._change(activity, "revealed = 0")
        self.show(activity)

    def start_second_round(self, activity: Activity, rule: str = "") -> None:
        if len(rule) > MAX_TEXT:
            raise RoomError(f"Keep the rule to {MAX_TEXT} characters.")
        self._change(activity._replace(round=1), "round = 2, revealed = 0, rule = ?", rule)
        self.show(activity)

    def return_to_first_round(self, activity: Activity) -> None:
        """To its reveal. The rule and any ratings of round 2 wait for it to start again."""
        self._change(activity._replace(round=2), "round = 1, revealed = 1")

    def _change(self, activity: Activity, change: str, *values: object) -> None:
        """Only in the round that the host was looking at: another tab may have moved on."""
        with self._room() as (db, room):
            query = f"UPDATE activities SET {change} WHERE room = ? AND id = ? AND round = ?"
            db.execute(query, (*values, room.code, activity.id, activity.round))

    def remove(self, activity: Activity) -> None:
        with self._room(erases=True) as (db, room):
            db.execute("DELETE FROM activities WHERE room = ? AND id = ?", (room.code, activity.id))

    def delete(self) -> None:
        with self._room(erases=True) as (db, room):
            db.execute("DELETE FROM rooms WHERE code = ?", (room.code,))

    def turnout(self, activity: Activity) -> Turnout:
        with self._room() as (db, room):
            given = records.answers(db, records.activity(db, room, activity.id), activity.round)
            query = "SELECT id FROM members WHERE room = ? AND NOT gone"
            here = {id for (id,) in db.execute(query, (room.code,))}
        started, each = np.unique(given[:, 0], return_counts=True)
        finished = int((each == len(activity.task.items)).sum())
        return Turnout(len(here.union(started.tolist())), len(each), finished, len(given))

    def tally(self, activity: Activity, round: int) -> np.ndarray:
        """How many chose each category (column) for each item (row)."""
        with self._room() as (db, room):
            _, item, category = records.answers(
                db, records.activity(db, room, activity.id), round
            ).T
        counts = np.zeros((len(activity.task.items), len(activity.task.categories)), dtype=int)
        np.add.at(counts, (item, category), 1)
        return counts

    def ratings(self, activity: Activity, round: int) -> kc.Ratings:
        with self._room() as (db, room):
            return records.ratings(db, room, records.activity(db, room, activity.id), round)

    def picture(self, activity: Activity, item: int) -> bytes | None:
        with self._room() as (db, room):
            return records.picture(db, records.activity(db, room, activity.id), item)

    def pictures(self, activity: Activity) -> list[bytes]:
        with self._room() as (db, room):
            return _pictures(db, records.activity(db, room, activity.id))


def _pictures(db: sqlite3.Connection, activity: Activity) -> list[bytes]:
    query = "SELECT jpeg FROM pictures WHERE activity = ? ORDER BY item"
    return [jpeg for (jpeg,) in db.execute(query, (activity.id,))]


def _show(db: sqlite3.Connection, room: Room, activity: int | None) -> None:
    db.execute("UPDATE rooms SET showing = ?, ended = 0 WHERE code = ?", (activity, room.code))


def _start(
    db: sqlite3.Connection,
    room: Room,
    task: Task,
    pictures: Sequence[bytes] = (),
    prediction: str | None = None,
) -> None:
    if prediction is None:
        task.check()
    alike = [a for a in records.activities(db, room) if a.is_poll == (prediction is not None)]
    for earlier in alike:
        same = (earlier.prediction, earlier.task) == (prediction, task)
        unused = not len(records.answers(db, earlier, 1)) if same else False
        if unused and _pictures(db, earlier) == list(pictures):  # as after a double click
            _show(db, room, earlier.id)
            return
    limit, kind = (MAX_ITEM_SETS, "sets of items") if prediction is None else (MAX_POLLS, "polls")
    if len(alike) >= limit:
        raise RoomError(f"This room holds {limit} {kind}, which is its limit. Open another room.")
    _check_space(db, room, sum(map(len, pictures)))
    query = "INSERT INTO activities (room, prediction, task) VALUES (?, ?, ?)"
    id = db.execute(query, (room.code, prediction, task.to_json())).lastrowid
    rows = ((id, item, jpeg) for item, jpeg in enumerate(pictures))
    db.executemany("INSERT INTO pictures VALUES (?, ?, ?)", rows)
    _show(db, room, id)


def _check_space(db: sqlite3.Connection, room: Room, more: int) -> None:
    query = """SELECT total(length(jpeg) * (room = ?)), total(length(jpeg))
        FROM pictures JOIN activities ON id = activity"""
    in_room, on_server = db.execute(query, (room.code,)).fetchone()
    if in_room + more > MAX_ROOM_MB * 10**6:
        raise RoomError(
            f"A room holds {MAX_ROOM_MB} MB of pictures, and these would not fit. Remove a set of "
            "items, or open another room."
        )
    if on_server + more > MAX_SERVER_MB * 10**6:
        raise RoomError(
            f"This server holds {MAX_SERVER_MB} MB of pictures, and these would not fit. Delete a "
            "room that you no longer need, try later, or run your own server."
        )
