"""Printed figures beside computed ones."""

import threading
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from pages.kit import frame
from pages.kit.text import joined

from . import stage
from .claim import Claim, Publication, Status
from .claims import CLAIMS, COHEN_1968, FLEISS_1971, FLEISS_1981, HALEY, MIELKE, SAS
from .contents import PAGES, ROUTES

FIGURES = "figures"  # the id of the last stop of each paper's route
MARKS = {Status.MATCHES: "✓", Status.WITHIN_ERROR: "≈", Status.DIFFERS: "≠", Status.LOST: "∅"}
VERDICTS = {
    Status.MATCHES: "Reproduced",
    Status.WITHIN_ERROR: "Within sampling error",
    Status.DIFFERS: "Different",
    Status.LOST: "Cannot be checked",
}
# The sources whose figures each paper's route ends with. The first is the paper.
PAPERS = {
    "cohen": [COHEN_1968],
    "haley": [HALEY, SAS, FLEISS_1981, FLEISS_1971],
    "mielke": [MIELKE],
}

_check, _checking = lru_cache(maxsize=256)(Claim.check), threading.Lock()


def checked(claim: Claim) -> tuple[str, Status]:
    """Our figures and the verdict, computed once for all visitors."""
    with _checking:  # or a class that wakes the server would each count the paper's shuffles
        return _check(claim)


def claims_of(sources: Collection[Publication]) -> list[Claim]:
    return [claim for claim in CLAIMS.values() if claim.source in sources]


def tally(claims: Sequence[Claim]) -> str:
    """What became of these figures, as the end of a sentence."""
    counts = Counter(checked(claim)[1] for claim in claims)
    outcomes = {
        Status.MATCHES: "we reproduce {}",
        Status.WITHIN_ERROR: "we come within sampling error of {}",
        Status.DIFFERS: "we differ on {}",
        Status.LOST: "we cannot check {}",
    }
    return joined(
        outcome.format("all" if counts[status] == len(claims) else counts[status])
        for status, outcome in outcomes.items()
        if counts[status]
    )


def in_one_line(sources: Sequence[Publication]) -> None:
    """For a lesson's summary, with a link to the figures."""
    names = (f"[{x.author}]" if x.in_glossary else x.author for x in sources)
    claims, authors = claims_of(sources), joined(dict.fromkeys(names))
    stage.say(f"Of the {len(claims)} results printed by {authors}, {tally(claims)}.")
    links = (ROUTES[name].at(FIGURES) for name, own in PAPERS.items() if sources[0] in own)
    stage.script().links["See them beside ours"] = next(links, PAGES["paper_check"].at())


def side_by_side(claims: Sequence[Claim]) -> str:
    """A stage of figures. Returns its sentence."""
    rows = []
    for claim in claims:
        computed, status = checked(claim)
        rows.append([claim.what, claim.source.author, claim.printed, f"{MARKS[status]} {computed}"])
        if claim.note:
            stage.say(f"{MARKS[status]} **{claim.what}.** {claim.note}")
    frame.table(["Result", "Printed by", "Printed", "We compute"], rows)
    return f"Of these {len(claims)} results, {tally(claims)}. A ✓ means that ours rounds to theirs."


def comparison(claims: Sequence[Claim], *, name_source: bool) -> None:
    """Figures in full, each with its place in the paper and the reason for any difference."""
    rows = []
    for claim in claims:
        computed, status = checked(claim)
        where = claim.source.citation if name_source else claim.place
        figure = f"{claim.what} :small[· {where}. {claim.note}]"
        verdict = f"{MARKS[status]} {VERDICTS[status]}"
        verdict = f":small[{verdict}]" if status == Status.MATCHES else f"**{verdict}**"
        rows.append([figure, claim.printed, f"{computed} {verdict}"])
    frame.table(["Figure", "Printed", "We compute"], rows)
