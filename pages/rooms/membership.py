"""What a member may do in a room. Every right is checked here, not on the phone."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import kappa_core as kc

from . import records
from .database import RoomError, transaction
from .records import Activity, Room, hashed

MAX_MEMBERS = 400


class Answer(NamedTuple):
    """It names all that it answers, so a late or repeated one cannot land anywhere else."""

    activity: int
    round: int
    item: int
    category: int | None  # None takes the answer back


class Member(NamedTuple):
    code: str
    secret: str

    @contextmanager
    def _room(self) -> Iterator[tuple[sqlite3.Connection, Room, int]]:
        """Whoever has the code is a member from their first visit."""
        with transaction() as db:
            room = records.room(db, self.code)
            who = room.code, hashed(room.code + self.secret)
            row = db.execute("SELECT id FROM members WHERE room = ? AND token = ?", who).fetchone()
            ever = "SELECT count(*) FROM members WHERE room = ?"
            if not row and db.execute(ever, (room.code,)).fetchone()[0] >= MAX_MEMBERS:
                raise RoomError(f"This room is full: it takes {MAX_MEMBERS} phones.")
            join = "INSERT INTO members (room, token) VALUES (?, ?)"
            yield db, room, row[0] if row else db.execute(join, who).lastrowid or 0

    def join(self) -> Room:
        with self._room() as (db, room, member):
            db.execute("UPDATE members SET gone = 0 WHERE id = ? AND gone", (member,))
            return room

    def leave(self) -> None:
        """Their answers stay."""
        with self._room() as (db, _, member):
            db.execute("UPDATE members SET gone = 1 WHERE id = ?", (member,))

    def look(self) -> tuple[Room, Activity | None, dict[int, int]]:
        """What the host is showing, and this member's category for each item of its round."""
        with self._room() as (db, room, member):
            if room.showing is None:
                return room, None, {}
            activity = records.activity(db, room, room.showing)
            return room, activity, _given(db, activity.id, activity.round, member)

    def answer(self, answer: Answer) -> None:
        with self._room() as (db, room, member):
            activity = records.activity(db, room, answer.activity)
            if _given(db, activity.id, answer.round, member).get(answer.item) == answer.category:
                return  # the phone never heard that it was saved
            if activity.revealed or answer.round != activity.round:
                raise RoomError("That round had closed, so your last tap was not counted.")
            items, categories = len(activity.task.items), len(activity.task.categories)
            if answer.item not in range(items) or answer.category not in (None, *range(categories)):
                raise RoomError("This room has no such item or category.")
            place = activity.id, answer.round, member, answer.item
            db.execute(
                "DELETE FROM answers WHERE (activity, round, member, item) = (?, ?, ?, ?)", place
            )
            if answer.category is not None:
                db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", (*place, answer.category))

    def picture(self, activity: Activity, item: int) -> bytes | None:
        with self._room() as (db, room, _):
            return records.picture(db, records.activity(db, room, activity.id), item)

    def standing(self, activity: Activity) -> tuple[float, float] | None:
        """Once revealed: how often the others matched this member, and how often any two did."""
        with self._room() as (db, room, member):
            activity = records.activity(db, room, activity.id)
            if not activity.revealed:
                return None
            ratings = records.ratings(db, room, activity, activity.round)
            name = records.rater_names(db, room)[member]
        shares = {ratings.raters[i]: share for i, share in kc.rater_agreement(ratings).items()}
        return (shares[name], records.exact_agreement(ratings)) if name in shares else None


def _given(db: sqlite3.Connection, activity: int, round: int, member: int) -> dict[int, int]:
    query = "SELECT item, category FROM answers WHERE (activity, round, member) = (?, ?, ?)"
    return dict(db.execute(query, (activity, round, member)))
