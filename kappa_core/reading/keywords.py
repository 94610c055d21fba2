"""The keywords of read_study, for editors and type checkers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict

from ..scale import Label
from .plan import Changes, HeadingRoles


class PlanKeywords(TypedDict, total=False):
    """What a caller may write. A Plan holds the same, with each lone value made a list."""

    encoding: str | None
    sheet: str | Sequence[str] | None
    header: bool | None
    header_row: int | None
    skip_rows: int | Iterable[int] | Mapping[str, int | Iterable[int]] | None
    keep_rows: int | Iterable[int] | Mapping[str, int | Iterable[int]] | None
    totals: bool | None
    percentages: bool | None
    where: Mapping[str, Label | list[Label]] | None
    layout: Literal["wide", "raters_in_rows", "long", "counts", "table", "frequencies"] | None
    columns: Sequence[str] | None
    subject: str | Sequence[str] | None
    rater: str | None
    variable: str | None
    ratings: Mapping[str, HeadingRoles] | None
    each_file: Literal["subject", "rater", "variable", "part"] | None
    fill_down: bool | None
    repeats: Literal["first", "last", "all"] | None
    rename: Mapping[str, Mapping[str, str]] | None
    variables: str | Sequence[str] | None
    split: str | Mapping[str, str] | None
    merge: Changes | Mapping[str, Changes] | None
    recode: Mapping[str, Mapping[str, Changes]] | None
    missing: Label | Iterable[Label] | Mapping[str, Label | Iterable[Label]] | None
    keep: Label | Iterable[Label] | Mapping[str, Label | Iterable[Label]] | None
    categories: Sequence[Label] | Mapping[str, Sequence[Label]] | None
