"""Rare words that are nearly a common one, among labels or among raters' names."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

# `Type A` and `Grade II` differ from their neighbours by one letter, on purpose.
_PLAIN_WORDS = re.compile(r"[^\W\d]{1,20}([ -][^\W\d]{4,20})*\??")


def likely_slips(uses: Mapping[str, int]) -> dict[str, str]:
    """Each with the word that was probably meant.

    >>> likely_slips({"yes": 20, "no": 18, "yse": 1, "n": 2, "maybe": 1})
    {'yse': 'yes', 'n': 'no'}
    """
    plain = [*filter(_PLAIN_WORDS.fullmatch, uses)]
    found: dict[str, str] = {}
    for word in sorted(plain, key=lambda word: -uses[word]):
        for slip in plain:
            if uses[word] > 3 * uses[slip] and _is_near(slip, word):
                found.setdefault(slip, word)
    return found


def _is_near(slip: str, word: str) -> bool:
    """Cut short, or with letters swapped or mistyped. `abnormal` is no slip for `normal`."""
    slip, word = slip.casefold(), word.casefold()
    return slip[0] == word[0] and (
        word.startswith(slip)
        or sorted(slip) == sorted(word)
        or SequenceMatcher(None, slip, word).ratio() >= 0.8
    )
