"""How a text file is encoded, and what separates its cells."""

import codecs
import csv
import re
from collections import Counter
from contextlib import suppress

from ..errors import KappaError, quote
from .messages import Ambiguity

ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese (Shift-JIS)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Old Macintosh",
}
# Western text has an accent here and there. Another script, read as Western, has runs of them.
_GARBLED = re.compile(r"[^\0-\x7f\s]{3}|(?<!\w)[^\0-\x7f\s]{2}(?!\w)")
# Earlier ones win a tie, as decimal commas also split every line. Spaces occur in any text.
_SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 1.0, ",": 1.0, " ": 0.4}


def encoding_of(content: bytes, named: str | None, called: str) -> str:
    from charset_normalizer import from_bytes

    if named and not content.startswith(codecs.BOM_UTF8):
        return named
    # Ratings can be symbols, which score as mess: admit whatever decodes, and put UTF-8 first.
    usual = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(content, cp_isolation=usual, threshold=100, preemptive_behaviour=False)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best and not (best.encoding == "cp1252" and _GARBLED.search(str(best))):
        return best.encoding
    if b"\0" in content:
        raise KappaError(f"{called} is not text or a workbook. Save the ratings as CSV or xlsx.")
    odd = next(re.finditer(rb"[A-Za-z]{0,20}[\x80-\xff][^\r\n]{0,80}", content))[0]
    answers = {}
    for encoding, script in ENCODINGS.items():
        with suppress(UnicodeError):
            sample = codecs.getincrementaldecoder(encoding)().decode(odd)
            answers[f"{script}: {quote(sample[:24])}"] = {"encoding": encoding}
    raise Ambiguity(f"{called} does not say which alphabet it uses. Which looks right?", answers)


def separator_of(text: str) -> str:
    """The character that splits the most lines, and splits them most evenly."""
    lines = text.splitlines()[:200]

    def merit(separator: str) -> float:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return _SEPARATORS[separator] * (widths.total() + max(widths.values(), default=0))

    return max(_SEPARATORS, key=merit)
