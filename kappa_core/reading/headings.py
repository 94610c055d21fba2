"""What a column's name says about its contents. It may order suggestions, but drops no column."""

import re
from collections import Counter
from collections.abc import Sequence

_RATERS = (
    "rater|coder|judge|annotator|observer|reader|reviewer|assessor|examiner|grader|marker|scorer"
    "|evaluator|appraiser|inspector|labell?er|worker|expert|respondent|panell?ist|doctor|dr"
    "|nurse|teacher|clinician|physician|[a-z]+ologist|médecin|juge|beurteiler|evaluador|juez"
)
_SUBJECTS = (
    "subject|subj|item|patient|case|sample|specimen|slide|image|photo|picture|video|clip|essay"
    "|document|doc|article|paper|study|record|unit|object|target|task|question|stimulus|segment"
    "|sentence|tweet|text|file|part|scan|participant|student|pupil|child|person|sujet|sujeto|fall|caso"
)
_NAMED = "( ?(id|name|number|no|nr|num|code))?"

RATER = re.compile(f"({_RATERS}|user)s?{_NAMED}|who|your name|(rated|coded|completed) by")
ONE_RATER = re.compile(rf"(.* )?({_RATERS})( .*)?|r #")
SUBJECT = re.compile(f"({_SUBJECTS})s?{_NAMED}|(.* )?(id|identifier)|(full |file ?)?name|index")
COUNT = re.compile("counts?|freq|frequency|frequencies|anzahl|häufigkeit|effectif|frecuencia")
PERHAPS_COUNT = re.compile(f"{COUNT.pattern}|n|f|wt|weight|total|cases|(number|n|no of)( .*)?")
AGREED = re.compile(
    "(.* )?(final|decision|gold|truth|reference|standard|consensus|majority|adjudicated|resolved"
    "|agreed?|agreement|match|mean|average|median|total)( .*)?"
)
SUMMARY = re.compile(
    "(mean|average|avg)( score| rating)?|mittelwert|moyenne"
    "|count|m|median|mode|sd|stdev|std|min|max|minimum|maximum"
)
MOST_SPLIT = 5000  # headings
_GAP = r"[\s_.:/-]"
_TWO_PARTS = [
    re.compile(pattern)
    for pattern in (
        r"(.+?)\s*[(\[](.+)[)\]]",  # tone (Ann Lee)
        rf"(.*?\d+){_GAP}*(\D.*)",  # rater_1_main_voice
        rf"(.+?){_GAP}+(.+)",  # Ann main voice
        rf"(.+){_GAP}+([^\W\d_]+{_GAP}*\d+)",  # main_voice_rater_1
        rf"(.+){_GAP}+(.+)",  # main voice Ann
        rf"(.+?)(?:{_GAP}*\(?(\d+)\)?)?",  # tone, tone2, tone (3)
        r"(.+?[a-z])([A-Z].*)",  # AnnTone
    )
]


def words_of(name: object) -> str:
    """A name in plain words, with # for a number or for a letter that serves as one.

    >>> words_of("raterB"), words_of("Photo_12"), words_of("Patient ID")
    ('rater #', 'photo #', 'patient id')
    """
    spaced = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=Id)", " ", str(name)[:200]).casefold()
    words = ["#" if word.isdigit() else word for word in re.findall(r"\d+|[^\W\d_]+", spaced)]
    return " ".join("#" if i and len(word) == 1 else word for i, word in enumerate(words))


def says(name: object, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(words_of(name)) for pattern in patterns)


def two_parts(names: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The headings that are made of two parts, each of which recurs in other headings.

    >>> two_parts(["Age", "Ann size", "Bo size", "Ann tone", "Bo tone"])["Bo size"]
    ('Bo', 'size')
    """
    best, merit = dict[str, tuple[str, str]](), (0, 0)
    for pattern in _TWO_PARTS if len(names) <= MOST_SPLIT else ():
        matches = [
            found for name in names if len(name) < 200 and (found := pattern.fullmatch(name))
        ]
        parts = {found[0]: (found[1], found[2] or "1") for found in matches}
        firsts, seconds = (Counter(pair[side] for pair in parts.values()) for side in (0, 1))
        grid = {(a, b) for a, b in parts.values() if firsts[a] > 1 and seconds[b] > 1}
        left, right = {a for a, _ in grid}, {b for _, b in grid}
        crossing = min(len(left), len(right)) > 1 and len(grid) >= len(left) + len(right)
        if crossing and (len(grid), -len(left) - len(right)) > merit:
            merit = len(grid), -len(left) - len(right)
            strays = {
                found[0] for found in matches if found[2] in right
            }  # such as one coder's slip
            best = {name: pair for name, pair in parts.items() if pair[0] in left or name in strays}
    return best
