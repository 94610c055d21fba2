"""Words whose order everybody knows."""

import re
from collections.abc import Sequence

# Low to high. A bar separates names for one step. Where a scale comes with and without a step,
# both forms are listed: words with a gap in the run are not put in order, because their
# positions 1, 2, 3 would misstate the distances.
_MIDDLE = "neutral|undecided|unsure|not sure|neither"
SCALES = [
    "very low, low, medium|moderate|mid|middle|intermediate|average|normal, high, very high",
    "none|no, low, medium|moderate|intermediate, high, very high|critical|extreme|severe",
    "none|absent|normal|no|healthy, mild|slight, moderate, severe|marked, "
    "very severe|extreme|profound|critical",
    "none|absent|normal, minimal|trace, mild, moderate, severe, very severe|extreme",
    "none, minimal, mild, moderate, moderately severe, severe",
    "none|trivial, minor, moderate, major, critical",
    "none|trivial, minor, major, critical",
    "none|absent, very weak, weak, moderate, strong, very strong",
    "none|absent|negative, weak, moderate, strong",
    "none|absent, partial, complete|full",
    "none, few, some, many|most, all",
    "none, some, many|most|a lot, all",
    "very poor, poor, fair|average|adequate|acceptable|satisfactory, good, very good, "
    "excellent|outstanding",
    "very poor, poor, fair|average|moderate|adequate|acceptable|satisfactory, good, excellent",
    "very bad|terrible, bad, neutral|average|ok|okay|fair, good, very good|great|excellent",
    "poor, below average, average, above average, excellent",
    "much worse, worse, same|unchanged|no change, better|improved, much better|much improved",
    "never, rarely|seldom, sometimes|occasionally, often|frequently|usually, always|very often",
    "never, rarely|seldom, occasionally, sometimes, often|frequently, always",
    "never, sometimes, often|usually, always",
    "never, sometimes, always",
    "not at all, slightly|a little, moderately|somewhat, very|quite a bit|very much, extremely",
    "doubtful|unlikely, possible, probable, certain|definite",
    "definitely not|definitely no, probably not|probably no, unsure|uncertain|possibly|maybe, "
    "probably|probably yes, definitely|definitely yes",
    "no, maybe|partly|partially|somewhat, yes",
    "incorrect|wrong, partly correct|partially correct, correct",
    "not relevant|irrelevant, partly relevant|partially relevant|somewhat relevant, relevant, "
    "highly relevant|very relevant",
    "very negative, negative, neutral, positive, very positive",
    "negative, equivocal|borderline, positive",
    "-, +, ++, +++, ++++",
    "benign, borderline, malignant",
    "fail, borderline, pass",
    "fail, pass, merit|credit, distinction",
    "reject, major revision, minor revision, accept",
    "very easy, easy, medium|moderate, hard|difficult, very hard|very difficult",
    "beginner|novice, intermediate, advanced, expert",
    "very small|extra small|tiny, small, medium, large|big, very large|extra large|huge",
    "xs, s, m, l, xl, xxl",
    "short, medium, long|tall",
    "first, second, third, fourth, fifth",
    "zero, one, two, three, four, five, six, seven, eight, nine, ten",
    "0, i, ii, iii, iv, v, vi, vii, viii, ix, x",
    "niedrig|gering, mittel, hoch",
    "faible, moyen, élevé|fort",
    "bajo, medio, alto",
]
_OPPOSITES = [
    ("disagree", "agree"),
    ("dissatisfied", "satisfied"),
    ("unsatisfied", "satisfied"),
    ("unlikely", "likely"),
    ("unimportant", "important"),
]
SCALES += [
    f"strongly {no}|very {no}|completely {no}, {against}{middle}, {towards}, "
    f"strongly {yes}|very {yes}|completely {yes}"
    for no, yes in _OPPOSITES
    for middle in ("", f", {_MIDDLE}|neither {yes} nor {no}|neither {no} nor {yes}")
    for against, towards in [
        (f"{no}|somewhat {no}", f"{yes}|somewhat {yes}"),
        (f"{no}, somewhat {no}|slightly {no}", f"somewhat {yes}|slightly {yes}, {yes}"),
    ]
]
_STEPS = [
    {name: place for place, step in enumerate(scale.split(", ")) for name in step.split("|")}
    for scale in SCALES
]
_NUMBERED = re.compile(r"\(?([+-]?\d{1,3})(?:\+|st|nd|rd|th|\s*[-–=:.)(]?\s*[^\W\d_]\D*)?")
_NUMERAL = re.compile(r"\d|\b([ivx]+|one|two|three|first|second|third)\b")
# Grades are ranked by their numbers. Types, classes and topics are only told apart by them.
_RANKS = {"grade", "stage", "level", "score", "rank", "degree", "band", "tier", "step", "phase"}
_RANKS |= {"priority", "severity", "star", "point", "rads", "grad", "stade"}


def vocabulary_order(words: Sequence[str]) -> list[str] | None:
    """The lower-case words from low to high, if they are an unbroken run of a known scale.

    >>> vocabulary_order(["stage iii", "stage i", "stage ii"])
    ['stage i', 'stage ii', 'stage iii']
    >>> vocabulary_order(["never", "rarely", "always"]) is None
    True
    """
    plain = [re.sub(r"(?<=[^\W\d])[\s_-]*(?=\d)|(?<=[a-z])[_-](?=\w)", " ", w) for w in words]
    for names in plain, _without_shared_words(plain):
        numbers = [int(found[1]) if (found := _NUMBERED.fullmatch(x)) else None for x in names]
        for places in numbers, *([steps.get(name) for name in names] for steps in _STEPS):
            known = sorted(place for place in places if place is not None)
            if known and known == list(range(known[0], known[0] + len(words))):
                return [words[places.index(place)] for place in known]
    return None


def _without_shared_words(names: list[str]) -> list[str]:
    """`low risk` and `high risk` without `risk`."""
    split = [name.replace("stars", "star").replace("points", "point").split() for name in names]
    shared = set(split[0]).intersection(*split[1:]) if split else set()
    if not shared & _RANKS and any(_NUMERAL.search(name) for name in names):
        return names
    return [" ".join(word for word in words if word not in shared) for words in split]
