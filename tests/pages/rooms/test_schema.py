import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from pages.rooms import schema

VERSION_1 = (Path(__file__).parent / "rooms_version_1.sql").read_text()
# A second room, with so many ratings that a migration writes to the disk before it commits.
A_LARGE_ROOM = """
INSERT INTO rooms SELECT 'AAAAAAAAA', 'other', expires, task, 1, 1, '' FROM rooms;
WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < 1002)
    INSERT INTO raters SELECT i, 'AAAAAAAAA', i FROM n;
INSERT INTO ratings SELECT id, 1, item, (id + item) % 2
    FROM raters, (SELECT 0 AS item UNION SELECT 1) WHERE id > 2;
"""
DIE_AT_STATEMENT = """
import itertools, os, sqlite3, sys
from pages.rooms import schema
db, seen = sqlite3.connect(sys.argv[1], isolation_level=None), itertools.count()
db.executescript("PRAGMA journal_mode = WAL; PRAGMA cache_size = 1; PRAGMA secure_delete = ON")
db.set_trace_callback(lambda _: next(seen) == int(sys.argv[2]) and os._exit(9))
schema.upgrade(db)
"""


def upgraded(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        schema.upgrade(db)
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        return list(db.iterdump())


def test_every_rating_keeps_its_room_rater_round_and_item():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(VERSION_1 + A_LARGE_ROOM)
        columns = "code, host, expires, task, revealed, rule, token, a.round, item, category"
        before = db.execute(
            f"SELECT {columns}, rooms.round FROM ratings a JOIN raters ON id = rater "
            "JOIN rooms ON code = room"
        ).fetchall()
        schema.upgrade(db)
        after = db.execute(
            f"SELECT {columns}, activities.round FROM answers a JOIN members m ON m.id = member "
            "JOIN activities ON activities.id = activity "
            "JOIN rooms ON showing = activity AND code = m.room"
        ).fetchall()
    assert len(before) == 2004
    assert sorted(after) == sorted(before)


def test_a_version_2_file_keeps_all_its_rows_and_nobody_has_left(monkeypatch):
    def rows():
        tables = "rooms", "members", "activities", "pictures", "answers"
        return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in tables}

    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(VERSION_1 + A_LARGE_ROOM)
        with monkeypatch.context() as released:
            released.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:2])
            schema.upgrade(db)
        db.execute("INSERT INTO pictures VALUES (1, 0, x'ffd8')")
        before = rows()
        schema.upgrade(db)
        widened = {table: [(*row, 0) for row in before[table]] for table in ("rooms", "members")}
        assert (schema.version(db), rows()) == (3, before | widened)


def test_a_kill_before_any_statement_of_the_migration_loses_nothing(tmp_path):
    with closing(sqlite3.connect(original := tmp_path / "original")) as db:
        db.executescript(VERSION_1 + A_LARGE_ROOM)
    whole = upgraded(shutil.copy(original, tmp_path / "undisturbed"))
    for statement in range(100):
        path = shutil.copy(original, tmp_path / str(statement))
        command = [sys.executable, "-S", "-c", DIE_AT_STATEMENT, path, str(statement)]
        ending = subprocess.run(command, cwd=Path(__file__).parents[3]).returncode
        assert upgraded(path) == whole
        if ending != 9:
            break
    assert ending == 0
    assert statement > schema.MIGRATIONS[1].count(";")
