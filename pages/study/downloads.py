"""The report to print. It uses the parts that the page has worked out, and queues for any other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pages.course.bibliography import cited_in
from pages.kit import documents, server
from pages.kit.text import listed

from . import changes, diagnosis, disputes, reference, reliability, remarks
from .account import Account
from .analysis import Analysis, figures
from .exhibit import MOST_DRAWN, Exhibit
from .paragraph import SOFTWARE, Compared, Standard, paragraph
from .reliability import Row


@dataclass(frozen=True)
class Report:
    title: str
    rows: tuple[Row, ...]
    account: Account
    opened: Analysis | None = None
    standard: Standard | None = None
    comparison: Compared | None = None

    @cached_property
    def paragraph(self) -> str:
        return paragraph(self.rows, self.account, self.standard, self.comparison)

    @property
    def references(self) -> list[str]:
        return sorted([*cited_in(self.paragraph), SOFTWARE])

    def html(self) -> str:
        parts = [documents.text(self.paragraph)]
        parts += [_section(heading, exhibits) for heading, exhibits in self._sections()]
        parts.append(documents.section("References", *map(documents.text, self.references)))
        return documents.page(f"Agreement report: {self.title}", parts)

    def _sections(self) -> Iterator[tuple[str, Sequence[Exhibit]]]:
        yield "Reliability", [_reliability(self.rows)]
        if analysis := self.opened:
            prefix = f"{analysis.variable}: " if len(self.rows) > 1 else ""
            topics = diagnosis.topics(analysis.data) | {"Subjects to discuss": [disputes.exhibit]}
            about: list[diagnosis.Maker] = [_remarks, remarks.on_the_scales_of_words]
            for heading, makers in ({"About the result": about} | topics).items():
                yield prefix + heading, diagnosis.possible(analysis, makers)
        if self.standard:
            found = self.standard.scores
            detailed = [s for s in found if self.opened in (s.analysis, None)][:MOST_DRAWN]
            tables = [reference.confusion_table(score, drawn=False) for score in detailed]
            yield "Against the reference", [reference.summary(*self.standard), *tables]
        if self.comparison:
            yield "Comparison", [changes.exhibit(*self.comparison)]
        yield "How the file was read", [Exhibit(str(note)) for note in self.account.notes]


def _section(heading: str, exhibits: Sequence[Exhibit]) -> str:
    pictures = []
    for exhibit in exhibits:
        with server.STUDIES.turn():  # drawing takes time and memory, however few the ratings
            pictures.append(exhibit.html())
    return documents.section(heading, *pictures) if pictures else ""


def _reliability(rows: Sequence[Row]) -> Exhibit:
    gaps = reliability.footnotes(rows)
    return Exhibit(
        reliability.CAPTION,
        reliability.plot(rows) if len(rows) > 1 else None,
        reliability.table(rows),
        footnotes=[f"{listed(variables)}: {reason}" for reason, variables in gaps.items()],
    )


def _remarks(analysis: Analysis) -> Exhibit:
    said = [
        remarks.against_chance(analysis),
        remarks.for_other_software(analysis),
        remarks.prevalence_warning(analysis),
        *remarks.cautions(analysis),
    ]
    why = f"Why {analysis.part(figures).name}? {remarks.why_this_coefficient(analysis)}"
    return Exhibit(why, points=[*filter(None, said)])
