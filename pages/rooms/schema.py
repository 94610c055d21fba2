"""The tables of the rooms' file, as the steps that build them."""

import sqlite3

# Step n takes a file from version n to n + 1. Add steps; never change one that was released.
MIGRATIONS = [
    """
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        host TEXT NOT NULL,           -- a hash of the host's secret
        expires REAL NOT NULL,        -- Unix time
        task TEXT NOT NULL,           -- JSON: question, items, categories, ordered
        round INTEGER NOT NULL DEFAULT 1,
        revealed INTEGER NOT NULL DEFAULT 0,
        rule TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE raters (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        token TEXT NOT NULL,          -- a hash of the room's code and the rater's secret
        UNIQUE (room, token)
    );
    CREATE TABLE ratings (
        rater INTEGER NOT NULL REFERENCES raters ON DELETE CASCADE,
        round INTEGER NOT NULL,
        item INTEGER NOT NULL,
        category INTEGER NOT NULL,
        PRIMARY KEY (rater, round, item)
    ) WITHOUT ROWID;
    """,
    # A room held one task. Now it holds any number of activities: sets of items, and polls.
    # Tables are copied rather than altered, since DROP COLUMN needs SQLite 3.35.
    """
    CREATE TABLE new_rooms (
        code TEXT PRIMARY KEY,
        host TEXT NOT NULL,           -- a hash of the host's secret
        expires REAL NOT NULL,        -- Unix time
        showing INTEGER REFERENCES activities ON DELETE SET NULL  -- what the phones follow
    );
    CREATE TABLE members (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        token TEXT NOT NULL,          -- a hash of the room's code and the member's secret
        UNIQUE (room, token)
    );
    CREATE TABLE activities (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used twice, so a late tap cannot stray
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        prediction TEXT,              -- for a poll, the id of the lesson's prediction
        task TEXT NOT NULL,           -- JSON: question, items, categories, ordered
        round INTEGER NOT NULL DEFAULT 1,
        revealed INTEGER NOT NULL DEFAULT 0,
        rule TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE pictures (
        activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
        item INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (activity, item)
    );
    CREATE TABLE answers (
        activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
        round INTEGER NOT NULL,
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        item INTEGER NOT NULL,
        category INTEGER NOT NULL,
        PRIMARY KEY (activity, round, member, item)
    ) WITHOUT ROWID;

    INSERT INTO activities (room, task, round, revealed, rule)
        SELECT code, task, round, revealed, rule FROM rooms;
    INSERT INTO new_rooms
        SELECT code, host, expires, id FROM rooms JOIN activities ON room = code;
    INSERT INTO members SELECT id, room, token FROM raters;
    INSERT INTO answers
        SELECT showing, round, rater, item, category
        FROM ratings JOIN raters ON id = rater JOIN new_rooms ON code = room;

    DROP TABLE ratings;
    DROP TABLE raters;
    DROP TABLE rooms;
    ALTER TABLE new_rooms RENAME TO rooms;
    CREATE INDEX rooms_by_expiry ON rooms (expires);
    CREATE INDEX activities_by_room ON activities (room);
    CREATE INDEX answers_by_member ON answers (member);
    """,
    """
    ALTER TABLE rooms ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;  -- the host ended the class
    ALTER TABLE members ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;  -- they pressed Leave
    """,
]


def version(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def upgrade(connection: sqlite3.Connection) -> None:
    """Each step and its version number are one transaction, so a kill leaves a whole file."""
    start = version(connection)
    connection.execute("PRAGMA foreign_keys = OFF")  # or dropping a table would empty its children
    for reached, step in enumerate(MIGRATIONS[start:], start=start + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {reached}; COMMIT;"
        )
    connection.execute("PRAGMA foreign_keys = ON")
