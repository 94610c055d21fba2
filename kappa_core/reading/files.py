"""From paths, files or bytes to delimited text, a piece for each sheet."""

import codecs
import marshal
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import KappaError, quote
from . import limits, worker
from .text import encoding_of, separator_of

File = str | os.PathLike[str] | IO[Any] | bytes
_PACKED = {
    "workbook": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "spss": re.compile(rb"\$FL[23]"),
    "json": re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"'),
}
_NOT_TABLES = {
    "a PDF": re.compile(rb"%PDF-"),
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"),
    "a formatted document": re.compile(rb"(?i)\{\\rtf|(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html)"),
}
_DAMAGED = {
    "workbook": "cannot be opened as a workbook. It may be damaged, have a password, or be a Word "
    "or zip file. Save the ratings again as xlsx or CSV.",
    "spss": "cannot be opened as an SPSS file. Save it again, or export it as CSV.",
    "json": "is JSON, but it is nested or damaged. Export one flat record on each line, or CSV.",
}
_NESTED = (
    "is nested JSON: its records hold lists or other records. Export one flat record for each "
    "rating, with its subject, its rater and its label, or export CSV."
)
_TOO_LARGE = (
    "is too large once unpacked. Delete stray cells far from the ratings, or copy the ratings to "
    "a new file and save it as CSV."
)


class SheetText(NamedTuple):
    number: int  # of its file
    file: str
    tab: str  # a workbook's name for the sheet, or ""
    content: bytes
    encoding: str
    separator: str
    value_labels: worker.ValueLabels
    hidden: bool = False


def texts_of(files: Sequence[File], encoding: str | None) -> Iterator[SheetText]:
    if not files:
        raise KappaError("Give at least one file.")
    limits.check_limit(len(files), limits.MAX_FILES, "files")
    room, unpacked_room = limits.MAX_BYTES, limits.MAX_TEXT_BYTES
    for number, file in enumerate(files, 1):
        content = _content_of(file, room + 1)
        if (room := room - len(content)) < 0:
            raise too_large(len(files))
        path = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
        name = Path(path).name if isinstance(path, str | os.PathLike) else ""
        called, stem = quote(name) if name else "The file", Path(name).stem or f"File {number}"
        for what, start in _NOT_TABLES.items():
            if start.match(content):
                raise KappaError(
                    f"{called} is {what}, not a table of ratings. Copy the table from it and "
                    "paste it, or save the ratings from a spreadsheet as xlsx or CSV."
                )
        if kind := packed_kind(content):
            for tab, hidden, text, value_labels in _unpacked(kind, content, called, unpacked_room):
                unpacked_room -= len(text)
                yield SheetText(number, stem, tab, text, "utf-8", ",", value_labels, hidden)
        else:
            own = encoding_of(content, encoding, called)
            start_of_text = content[:100_000].decode(own, "ignore")
            yield SheetText(number, stem, "", content, own, separator_of(start_of_text), {})


def too_large(n_files: int) -> KappaError:
    return KappaError(
        f"{'The file is' if n_files == 1 else 'Together the files are'} larger than "
        f"{limits.MAX_BYTES // 2**20} MB, which is the limit. Keep only the columns that hold "
        "ratings, or only a part of the subjects."
    )


def packed_kind(content: bytes) -> str | None:
    """Which of the formats that are not delimited text this is, if any."""
    return next((kind for kind, start in _PACKED.items() if start.match(content)), None)


def _content_of(file: File, most: int) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file[:most])
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise KappaError("Give a path, an open file or bytes.")
    try:
        if isinstance(file, str | os.PathLike):
            with Path(file).open("rb") as opened:
                return opened.read(most)
        if hasattr(file, "seekable") and file.seekable():
            file.seek(0)  # the answer to a question reads the same file again
        content = file.read(most)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise KappaError(f"The file cannot be opened. {str(reason).rstrip('.')}.") from None
    if isinstance(content, str):
        return codecs.BOM_UTF8 + content.removeprefix("\ufeff").encode(errors="replace")
    return content


def _unpacked(kind: str, content: bytes, called: str, room: int) -> list[Any]:
    caps = limits.MAX_WORKER_MEMORY, limits.MAX_CELLS, room
    command = [sys.executable, "-P", worker.__file__, kind, *map(str, caps)]
    # Thread pools and Arrow's allocator reserve memory that would count against the cap.
    frugal = os.environ | {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    try:
        done = subprocess.run(
            command,
            input=content,
            capture_output=True,
            timeout=limits.MAX_WORKER_SECONDS,
            env=frugal,
        )
    except subprocess.TimeoutExpired:
        raise KappaError(f"{called} {_TOO_LARGE}") from None
    if done.returncode:
        causes = {worker.DAMAGED: _DAMAGED[kind], worker.NESTED: _NESTED}
        raise KappaError(f"{called} {causes.get(done.returncode, _TOO_LARGE)}")
    return marshal.loads(done.stdout)
