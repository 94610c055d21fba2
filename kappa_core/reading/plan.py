"""Everything that is decided about a study's files. Its fields are the keywords of read_study."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self, overload

from ..errors import KappaError
from ..scale import Label
from .messages import LAYOUT_NAMES, Keywords

LAYOUTS = tuple(LAYOUT_NAMES)
ROLES = ("subject", "rater", "variable")
HeadingRoles = Mapping[str, str]  # what a column's heading stands for
Changes = Mapping[Label, Label]
# These hold for all variables or sheets, or are given for each by its name.
Labels = list[Label] | Mapping[str, list[Label]]
RowNumbers = list[int] | Mapping[str, list[int]]
_LabelList = Literal["missing", "keep", "categories"]
FOR_EACH_VARIABLE = "split", "merge", "missing", "keep", "categories"
FOR_EACH_SHEET = "skip_rows", "keep_rows"
_LISTS = (
    "sheet",
    "columns",
    "subject",
    "variables",
    "missing",
    "keep",
    "categories",
    *FOR_EACH_SHEET,
)
_CHOICES = {
    "layout": LAYOUTS,
    "repeats": ("first", "last", "all"),
    "each_file": (*ROLES, "part"),
    "header": (True, False),
}


@dataclass(frozen=True)
class Plan:
    """docs/reading.md explains each field."""

    encoding: str | None = None
    sheet: list[str] | None = None

    header: bool | None = None
    header_row: int | None = None
    skip_rows: RowNumbers | None = None
    keep_rows: RowNumbers | None = None
    totals: bool | None = None
    percentages: bool | None = None
    where: Mapping[str, Label | list[Label]] | None = None

    layout: str | None = None
    columns: list[str] | None = None
    subject: list[str] | None = None
    rater: str | None = None
    variable: str | None = None
    ratings: Mapping[str, HeadingRoles] | None = None
    each_file: str | None = None
    fill_down: bool | None = None
    repeats: str | None = None
    rename: Mapping[str, Mapping[str, str]] | None = None
    variables: list[str] | None = None

    split: str | Mapping[str, str] | None = None
    merge: Changes | Mapping[str, Changes] | None = None
    recode: Mapping[str, Mapping[str, Changes]] | None = None
    missing: Labels | None = None
    keep: Labels | None = None
    categories: Labels | None = None

    def __post_init__(self) -> None:
        for keyword, allowed in _CHOICES.items():
            if getattr(self, keyword) not in (None, *allowed):
                raise KappaError(f"{keyword} must be one of {', '.join(map(repr, allowed))}.")
        if isinstance(self.categories, str | set | frozenset):
            raise KappaError("Give the categories as a list, from one end of the scale on.")
        for keyword in _LISTS:
            value = getattr(self, keyword)
            if value is not None and not isinstance(value, Mapping):
                object.__setattr__(self, keyword, as_list(value))
        if not _holds_dicts(self.ratings or {}) or any(
            roles.keys() - ROLES for roles in (self.ratings or {}).values()
        ):
            raise KappaError(f"ratings must give each column a dict with keys among {ROLES}.")
        if not _holds_dicts(self.rename or {}) or (self.rename or {}).keys() - ROLES:
            raise KappaError(f"rename must be {{role: {{old: new}}}}, with roles among {ROLES}.")
        if not isinstance(merge := self.merge or {}, Mapping) or (
            len({isinstance(value, Mapping) for value in merge.values()}) > 1
        ):
            raise KappaError("merge must be {old: new}, or {variable: {old: new}}.")

    @property
    def keywords(self) -> Keywords:
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        return {keyword: value for keyword, value in given.items() if value is not None}

    @property
    def naming_columns(self) -> list[str]:
        """The columns that say what a row's ratings are of, or whose they are."""
        names = [*(self.subject or []), self.rater, self.variable, *(self.where or {})]
        return [name for name in names if name]

    @property
    def is_tallied(self) -> bool:
        """Whether the file holds counts, and not the ratings themselves."""
        return self.layout in ("table", "counts", "frequencies")

    @property
    def used_columns(self) -> list[str]:
        """Those that hold ratings or counts."""
        return [*((self.columns if self.is_tallied else self.ratings) or [])]

    @property
    def file_role(self) -> str:
        """What each of several files or sheets is."""
        has_raters = self.rater or self.names_in_headings("rater")
        return self.each_file or ("part" if has_raters else "rater")

    def names_in_headings(self, role: str) -> bool:
        return any(role in roles for roles in (self.ratings or {}).values())

    @overload
    def part(self, keyword: Literal["split"], name: str) -> str | None: ...
    @overload
    def part(self, keyword: Literal["merge"], name: str) -> Changes | None: ...
    @overload
    def part(self, keyword: Literal["skip_rows", "keep_rows"], name: str) -> list[int] | None: ...
    @overload
    def part(self, keyword: _LabelList, name: str) -> list[Label] | None: ...
    @overload
    def part(self, keyword: str, name: str) -> object: ...
    def part(self, keyword: str, name: str) -> object:
        """What a keyword says about one variable or sheet, or None."""
        value = getattr(self, keyword)
        for_each = _holds_dicts(value) if keyword == "merge" else isinstance(value, Mapping)
        part = value.get(name) if for_each else value
        return as_list(part) if keyword in _LISTS and part is not None else part

    def amended(self, more: Keywords, variables: Sequence[str], sheets: Sequence[str]) -> Self:
        """With more for some variables or sheets. What held for all is then given for each."""
        changed = {}
        for keyword, addition in more.items():
            value = getattr(self, keyword)
            if keyword in (*FOR_EACH_VARIABLE, *FOR_EACH_SHEET):
                names = sheets if keyword in FOR_EACH_SHEET else variables
                value = {x: part for x in names if (part := self.part(keyword, x)) is not None}
            changed[keyword] = _together(value, addition)
            if keyword in FOR_EACH_SHEET and len(sheets) == 1:  # so the file's name plays no part
                changed[keyword] = changed[keyword][sheets[0]]
        return replace(self, **changed)


def as_list(value: Any) -> list[Any]:
    """A lone "99" is one label, not two nines."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _holds_dicts(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(x, Mapping) for x in value.values())


def _together(old: Any, new: Any) -> Any:
    if isinstance(old, Mapping):
        return {**old, **{key: _together(old.get(key), value) for key, value in new.items()}}
    return [*dict.fromkeys([*old, *new])] if isinstance(old, list) else new
