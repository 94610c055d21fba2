"""The papers' tables, from data/."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import kappa_core as kc
from pages.kit.settings import Rows

FOLDER = Path(__file__).parents[2] / "data"


class Dataset(NamedTuple):
    columns: tuple[str, ...]
    rows: Rows


def _load(name: str, cell: Callable[[str], Any] = int) -> Dataset:
    header, *lines = csv.reader((FOLDER / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    return Dataset(tuple(header[1:]), tuple(tuple(map(cell, line[1:])) for line in lines))


def transposed(rows: Rows) -> Rows:
    return tuple(zip(*rows))


DIAGNOSES, COHEN = _load("cohen1968_table1")
COHEN_WEIGHTS = _load("cohen1968_weights", float).rows
SWAPPED_WEIGHTS = tuple(tuple({1: 6.0, 6: 1.0}.get(v, v) for v in row) for row in COHEN_WEIGHTS)
VALIDITY_WEIGHTS = _load("cohen1968_validity_weights", float).rows
MAMMOGRAM_GRADES, BOYD = _load("boyd1982_mammograms")
EQUAL_MARGINS = _load("kelley_equal_margins").rows
FLEISS_COHEN_EVERITT = _load("fleiss_cohen_everitt1969").rows

FLEISS_TEN = _load("fleiss1981_ten_subjects")
FLEISS_UNEQUAL = _load("fleiss1981_unequal")
FLEISS_DIAGNOSES = _load("fleiss1971_diagnoses")

GRADES = ("A", "B", "C")
MANAGERS = _load("mielke2009_managers", str).rows
KRIPPENDORFF = _load("krippendorff2011", str).rows

BALANCED, SKEWED, SYMMETRIC, ASYMMETRIC = (
    _load(f"feinstein1990_{name}").rows
    for name in ("balanced", "skewed", "symmetric", "asymmetric")
)
GWET = _load("gwet2008").rows


def managers(rows: Rows = MANAGERS) -> kc.Ratings:
    return kc.Ratings.from_frame(rows, GRADES)
