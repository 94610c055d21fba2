"""The hand-in code: a homework's name and a student's first attempts, as one word.

Students' codes sit in course systems, so this format is fixed. docs/practice.md describes it.
"""

import base64
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from kappa_core import KappaError

from .questions import possible
from .sets import LAST_NUMBER, ExerciseSet, SetName

VERSION = 1
# A topic's bit in version 1. This order must outlive any change to the course's.
TOPIC_BITS = (
    "chance",
    "weights",
    "paradoxes",
    "standard_errors",
    "correlation",
    "validity",
    "fleiss",
    "many_judges",
    "permutation",
    "choosing",
)
# Word processors swap the hyphen for a dash.
PATTERN = re.compile(r"KAPPA(\d{1,3})[-‐‑–—]([A-Z0-9]*)", re.IGNORECASE | re.ASCII)
DAMAGED = "This code is damaged or cut short. It needs to be copied again."
CHANGED = (
    "This code answers other exercises than this version of Kappa Lab sets for the same homework. "
    "Read it with the version on which the homework was done."
)


class HandIn(NamedTuple):
    name: SetName
    fingerprint: int  # of the exercises that the student saw
    ticket: int  # drawn at random in the student's browser; it tells equal answers apart
    attempts: tuple[float | None, ...]  # one for each question; None if it was not tried

    @property
    def code(self) -> str:
        topics = sum(1 << TOPIC_BITS.index(topic) for topic in self.name.topics)
        numbers = [topics, self.name.number, *map(_packed, self.attempts)]
        body = self.fingerprint.to_bytes(4) + self.ticket.to_bytes(4)
        body += bytes(byte for number in numbers for byte in _varint(number))
        letters = base64.b32encode(body + _checksum(body)).decode().rstrip("=")
        return f"KAPPA{VERSION}-{letters}"

    def answers(self, exercises: ExerciseSet) -> bool:
        pairs = zip(exercises.questions, self.attempts)
        return (
            self.fingerprint == exercises.fingerprint
            and len(self.attempts) == len(exercises.questions)
            and all(attempt is None or possible(question, attempt) for question, attempt in pairs)
        )


def read(code: str) -> HandIn:
    """Raises a KappaError that names the trouble with anything but a whole code."""
    if not (found := PATTERN.fullmatch(code)):
        raise KappaError(DAMAGED)
    if int(found[1]) != VERSION:
        raise KappaError(
            f"This code says that it is of version {found[1]}, and this Kappa Lab reads version "
            f"{VERSION}. Read it on the site where the homework was done."
        )
    try:
        content = base64.b32decode(found[2] + "=" * (-len(found[2]) % 8), True, "I")
        body = content[:-4]
        if len(body) > 200 or content[-4:] != _checksum(body):
            raise ValueError(code)
        bits, number, *attempts = _numbers(body[8:])
        if not (0 < bits < 1 << len(TOPIC_BITS) and 1 <= number <= LAST_NUMBER):
            raise ValueError(code)
        topics = tuple(topic for i, topic in enumerate(TOPIC_BITS) if bits >> i & 1)
        return HandIn(
            SetName(topics, number, homework=True),
            int.from_bytes(body[:4]),
            int.from_bytes(body[4:8]),
            tuple(map(_unpacked, attempts)),
        )
    except (ValueError, OverflowError):
        raise KappaError(DAMAGED) from None


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(bytes([VERSION]) + body).to_bytes(4)


def _packed(attempt: float | None) -> int:
    """Its digits, its sign and its number of decimals, so that short answers stay short."""
    if attempt is None:
        return 0
    decimals = next(d for d in range(5) if round(attempt, d) == attempt)
    digits = round(abs(attempt) * 10**decimals)
    return 1 + 10 * digits + 5 * (attempt < 0) + decimals


def _unpacked(number: int) -> float | None:
    if not number:
        return None
    digits, rest = divmod(number - 1, 10)
    negative, decimals = divmod(rest, 5)
    return (-digits if negative else digits) / 10**decimals


def _varint(number: int) -> Iterator[int]:
    """Seven bits to a byte, lowest first. The eighth says that more follow."""
    while number >= 128:
        yield number % 128 + 128
        number //= 128
    yield number


def _numbers(content: bytes) -> Iterator[int]:
    number, place = 0, 1
    for byte in content:
        number, place = number + byte % 128 * place, place * 128
        if byte < 128:
            yield number
            number, place = 0, 1
