"""Rooms and their activities, as read from the file. Rights are checked by those who call these."""

import hashlib
import sqlite3
from typing import Any, NamedTuple

import numpy as np

import kappa_core as kc

from .database import RoomError
from .tasks import Task

LIFETIME_DAYS = 7
ALPHABET, CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 9  # 44 bits; no 0, O, 1, I or L


class Room(NamedTuple):
    code: str
    expires: float
    showing: int | None  # the activity that the phones follow
    ended: bool
    members: int  # less those who have left


class Activity(NamedTuple):
    """A set of items to rate, or a poll: one question from a lesson. Either may have two rounds."""

    id: int
    prediction: str | None
    task: Task
    round: int
    revealed: bool
    rule: str

    @property
    def is_poll(self) -> bool:
        return self.prediction is not None


def spelled(code: str) -> str:
    return "-".join(code[i : i + 3] for i in range(0, len(code), 3))


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def room(db: sqlite3.Connection, typed: str) -> Room:
    code = "".join(letter for letter in typed[:40].upper() if letter in ALPHABET)
    query = """SELECT code, expires, showing, ended,
        (SELECT count(*) FROM members WHERE room = code AND NOT gone) FROM rooms WHERE code = ?"""
    if not (row := db.execute(query, (code,)).fetchone()):
        raise RoomError(
            "No room has that code. Check it against the screen. A room ends when its host "
            f"deletes it, or after {LIFETIME_DAYS} days."
        )
    return Room(*row)


_ACTIVITIES = "SELECT id, prediction, task, round, revealed, rule FROM activities WHERE room = ?"


def _as_activity(row: tuple[Any, ...]) -> Activity:
    id, prediction, task, round, revealed, rule = row
    return Activity(id, prediction, Task.from_json(task), round, bool(revealed), rule)


def activities(db: sqlite3.Connection, room: Room) -> list[Activity]:
    return [*map(_as_activity, db.execute(f"{_ACTIVITIES} ORDER BY id", (room.code,)))]


def activity(db: sqlite3.Connection, room: Room, id: int) -> Activity:
    if not (row := db.execute(f"{_ACTIVITIES} AND id = ?", (room.code, id)).fetchone()):
        raise RoomError("Those items are no longer in this room.")
    return _as_activity(row)


def picture(db: sqlite3.Connection, activity: Activity, item: int) -> bytes | None:
    query = "SELECT jpeg FROM pictures WHERE activity = ? AND item = ?"
    row = db.execute(query, (activity.id, item)).fetchone()
    return row and row[0]


def answers(db: sqlite3.Connection, activity: Activity, round: int) -> np.ndarray:
    """A row for each answer: its member, item and category."""
    query = "SELECT member, item, category FROM answers WHERE activity = ? AND round = ?"
    return np.array(db.execute(query, (activity.id, round)).fetchall(), dtype=int).reshape(-1, 3)


def rater_names(db: sqlite3.Connection, room: Room) -> dict[int, str]:
    """Members are numbered in the order of joining, so a name is the same in every round."""
    joined = db.execute("SELECT id FROM members WHERE room = ? ORDER BY id", (room.code,))
    return {id: f"Rater {number}" for number, (id,) in enumerate(joined, start=1)}


def ratings(db: sqlite3.Connection, room: Room, activity: Activity, round: int) -> kc.Ratings:
    """The raters are those members who answered in this round."""
    member, item, category = answers(db, activity, round).T
    active, rater = np.unique(member, return_inverse=True)
    names, task = rater_names(db, room), activity.task
    return kc.Ratings.from_entries(
        item, rater, category, task.scale, [names[id] for id in active.tolist()], task.subjects
    )


def exact_agreement(ratings: kc.Ratings) -> float:
    """The one that leads to the room's kappa, in which an item with more raters counts for more."""
    try:
        return kc.fleiss_kappa(ratings).observed_agreement
    except kc.KappaError:  # there is no kappa to lead to
        return kc.percent_agreement(ratings)
