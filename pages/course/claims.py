"""The registry of published figures. The lessons, the Paper check and the tests all read it.

Nothing is computed until a claim is checked.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import kappa_core as kc
from pages.kit.settings import Rows

from . import datasets as data
from .claim import Claim, Publication, Status

_VIGNETTE, _QUOTED = "Kelley's DMAR vignette", "a later quotation"
COHEN_1968 = Publication("Cohen", "Cohen (1968)", _VIGNETTE)
KELLEY = Publication("Kelley", "Kelley, on Cohen (1968)", _VIGNETTE, in_glossary=True)
COHEN_1960 = Publication("Cohen", "Cohen (1960)", _QUOTED)
EVERITT = Publication("Fleiss", "Fleiss, Cohen & Everitt (1969)", "the R package kappaGold")
HALEY = Publication("Haley", "Haley & Osberg (1989)", "a copy of the paper that lacks its tables")
SAS = Publication("SAS", "SAS, on Haley & Osberg's Table 2", "the notes on SAS's MAGREE macro")
FLEISS_1981 = Publication("Fleiss", "Fleiss (1981)", "the R package kappaGold")
FLEISS_1971 = Publication(
    "Fleiss", "Fleiss (1971)", "the R packages irr and DMAR, and a test suite that quotes the paper"
)
MIELKE = Publication(
    "Mielke", "Mielke, Berry & Johnston (2009)", "a machine translation of the paper"
)
FEINSTEIN = Publication("Feinstein", "Feinstein & Cicchetti (1990)", _QUOTED)
GWET = Publication("Gwet", "Gwet (2008)", _QUOTED)
KRIPPENDORFF = Publication("Krippendorff", "Krippendorff (2011)", _QUOTED)

TURNED_WEIGHTS = data.transposed(data.VALIDITY_WEIGHTS)


def _cohen(weights: Rows | None = None, table: Rows = data.COHEN) -> kc.Result:
    return kc.cohen_kappa(kc.Ratings.from_table(table), _weights(weights))


def _cells(weights: Rows | None = None, table: Rows = data.COHEN) -> kc.Cells:
    return kc.Cells.of(kc.Ratings.from_table(table), _weights(weights))


def _weights(rows: Rows | None) -> kc.Weights | None:
    return kc.Weights.from_disagreement(rows) if rows else None


def _chance_shares(row: int) -> Iterator[Claim]:
    printed = [".30, .15, .05", ".18, .09, .03", ".12, .06, .02"][row - 1]
    what = f"Chance shares, row {row}"
    yield Claim(
        COHEN_1968, "Table 1", f"cohen-chance-{row}", what, printed, lambda: _cells().p_c[row - 1]
    )


def _cohen_weighted() -> Iterator[Claim]:
    claim = partial(Claim, COHEN_1968, "Weighted example")
    cells = partial(_cells, data.COHEN_WEIGHTS)
    yield claim("cohen-weighted", "Kappa, weights 1, 3, 6", ".348", lambda: cells().kappa)
    yield claim("cohen-formula-10", "SE by Formula 10", ".0901", lambda: kc.formula_10(cells()))
    yield claim("cohen-formula-13", "SE by Formula 13", ".0916", lambda: kc.formula_13(cells()))
    yield claim(
        "cohen-z", "z by Formula 13", "3.80", lambda: cells().kappa / kc.formula_13(cells())
    )
    yield claim(
        "cohen-interval",
        "95% interval",
        ".348 ± 1.96 × .0901",
        lambda: (cells().kappa, kc.wald(0, 1).high, kc.formula_10(cells())),
    )


def _cohen_validity() -> Iterator[Claim]:
    claim, cells = partial(Claim, COHEN_1968, "Validity example"), partial(_cells, TURNED_WEIGHTS)
    yield claim(
        "validity-costs",
        "Both costs, weights transposed",
        ".86, 1.33",
        lambda: (cells().q_o, cells().q_c),
    )
    yield claim("validity-kappa", "Kappa, weights transposed", ".353", lambda: cells().kappa)
    yield claim(
        "validity-formula-10", "Formula 10, transposed", ".0887", lambda: kc.formula_10(cells())
    )
    yield claim(
        "validity-formula-13", "Formula 13, transposed", ".0915", lambda: kc.formula_13(cells())
    )
    yield claim(
        "validity-as-displayed",
        "Kappa, weights as displayed",
        ".353",
        lambda: _cells(data.VALIDITY_WEIGHTS).kappa,
        Status.DIFFERS,
        "Cohen's result needs the rows and columns of his weights swapped.",
    )


def _kelley_analysis(
    name: str, case: str, weights: Rows | None, kappa: str, se: str, interval: str, z: str
) -> Iterator[Claim]:
    claim, result = partial(Claim, KELLEY, "Table 1"), partial(_cohen, weights)
    yield claim(f"kelley-{name}", f"Kappa, {case}", kappa, lambda: result().estimate)
    yield claim(f"kelley-{name}-se", f"SE of 1969, {case}", se, lambda: result().standard_error)
    yield claim(
        f"kelley-{name}-interval",
        f"95% interval, {case}",
        interval,
        lambda: result().confidence_interval(method="wald"),
    )
    yield claim(
        f"kelley-{name}-z",
        f"Kappa ÷ that SE, {case}",
        z,
        lambda: result().estimate / result().standard_error,
    )


def _kelley_costs(name: str, case: str, weights: Rows, printed: str) -> Iterator[Claim]:
    def compute() -> tuple[Any, ...]:
        cells = _cells(weights)
        return cells.q_o, cells.q_c, cells.kappa

    what = f"Both costs and kappa, {case}"
    yield Claim(KELLEY, "Table 1", f"kelley-{name}-costs", what, printed, compute)


def _kelley_correlation(name: str, case: str, table: Rows, kappa: str, r: str) -> Iterator[Claim]:
    claim, ratings = partial(Claim, KELLEY, "Correlation"), partial(kc.Ratings.from_table, table)
    yield claim(
        f"kelley-{name}-quadratic",
        f"Quadratic kappa, {case}",
        kappa,
        lambda: kc.cohen_kappa(ratings(), "quadratic").estimate,
    )
    yield claim(f"kelley-{name}-r", f"Correlation r, {case}", r, lambda: kc.pearson_r(ratings()))


def _cohen_1960() -> Iterator[Claim]:
    claim = partial(Claim, COHEN_1960, "Table 2")
    cells = partial(_cells, table=data.transposed(data.COHEN))
    yield claim("cohen1960-kappa", "Kappa", ".492", lambda: cells().kappa)
    yield claim(
        "cohen1960-se", "SE by Formula 10, unweighted", ".055", lambda: kc.formula_10(cells())
    )
    yield claim(
        "cohen1960-interval",
        "95% interval",
        ".384 to .600",
        lambda: kc.wald(float(cells().kappa), float(kc.formula_10(cells()))),
        Status.DIFFERS,
        "The printed limits follow if kappa and its SE are rounded first.",
    )


def _fleiss_cohen_everitt() -> Iterator[Claim]:
    result = partial(_cohen, table=data.FLEISS_COHEN_EVERITT)
    yield Claim(
        EVERITT,
        "Example",
        "everitt-variance",
        "Kappa and its variance",
        ".429, .002885",
        lambda: (result().estimate, result().standard_error ** 2),
    )


def _fleiss(rows: Rows) -> kc.Result:
    return kc.fleiss_kappa(kc.Counts.from_frame(rows))


def _category_kappas(rows: Rows) -> list[float]:
    return [*kc.category_kappas(kc.Counts.from_frame(rows)).values()]


def _haley_osberg() -> Iterator[Claim]:
    claim = partial(Claim, SAS, "Fleiss's (1981) Table 13.8")
    rows = data.FLEISS_TEN.rows
    ten = partial(_fleiss, rows)
    first_against_the_rest = tuple((first, sum(rest)) for first, *rest in rows)
    yield claim("haley-kappa", "Fleiss's kappa, ten subjects", ".41789", lambda: ten().estimate)
    yield claim("haley-null-se", "Its null SE", ".07165", lambda: ten().null_standard_error)
    yield claim("haley-z", "Its Z", "5.83220", lambda: ten().z_test().statistic)
    yield claim(
        "haley-categories",
        "Each category's kappa",
        ".29167, .67105, .34896",
        lambda: _category_kappas(rows),
    )
    yield claim(
        "haley-category-se",
        "Null SE of a category's kappa",
        ".10",
        lambda: _fleiss(first_against_the_rest).null_standard_error,
    )
    lost = partial(
        Claim,
        HALEY,
        compute=None,
        expected=Status.LOST,
        note="Our copy of the paper lacks the data.",
    )
    yield lost("Table 1", "haley-two-raters", "Kappa, two raters", ".51")
    yield lost("Table 3", "haley-tufts", "Kappa and Z, Tufts study", ".92, 17.02")


def _fleiss_1981() -> Iterator[Claim]:
    claim = partial(Claim, FLEISS_1981, "Table 13.7")
    result = partial(_fleiss, data.FLEISS_UNEQUAL.rows)
    yield claim(
        "fleiss1981-kappa",
        "Kappa and null SE, unequal numbers of raters",
        ".54, .103",
        lambda: (result().estimate, result().null_standard_error),
    )
    yield claim(
        "fleiss1981-z",
        "z, unequal numbers of raters",
        "5.24",
        lambda: result().z_test().statistic,
        Status.DIFFERS,
        "The printed z divides the rounded kappa by the rounded SE.",
    )


def _fleiss_1971() -> Iterator[Claim]:
    claim, rows = partial(Claim, FLEISS_1971, "Table 1"), data.FLEISS_DIAGNOSES.rows
    yield claim("fleiss1971-kappa", "Kappa, 30 diagnoses", ".430", lambda: _fleiss(rows).estimate)
    yield claim(
        "fleiss1971-null-se",
        "Null SE, 30 diagnoses",
        ".028",
        lambda: _fleiss(rows).null_standard_error,
        Status.DIFFERS,
        "Fleiss, Nee & Landis corrected the formula in 1979, and we use theirs.",
    )
    yield claim(
        "fleiss1971-categories",
        "Each diagnosis's kappa",
        ".248, .248, .517, .470, .565",
        lambda: _category_kappas(rows),
        Status.DIFFERS,
        "The printed figures are off in the third decimal.",
    )


def _mielke_p(place: str, weights: str | None, printed: str) -> Iterator[Claim]:
    name, p = weights or "unweighted", float(printed)
    yield Claim(
        MIELKE,
        place,
        f"mielke-p-{name}",
        f"One-sided P, {name} kappa",
        printed,
        lambda: kc.permutation_test(data.managers(), weights, method="exact").pvalue,
        Status.WITHIN_ERROR,
        "The paper drew a million shuffles at random, and we count every possible one. Only the "
        "digits survive in our copy, so we infer which test they belong to.",
        allowance=2 * math.sqrt(p * (1 - p) / 1_000_000),
    )


def _mielke_weighted() -> Iterator[Claim]:
    claim = partial(Claim, MIELKE, "Section 8")
    yield claim(
        "mielke-p-quadratic",
        "One-sided P, quadratic kappa",
        "lost",
        None,
        Status.LOST,
        "It is missing from our copy of the paper.",
    )
    for weights, judges, printed in [
        ("linear", 2, "0 to 2"),
        ("linear", 4, "0 to 8"),
        ("quadratic", 2, "0 to 4"),
        ("quadratic", 4, "0 to 16"),
    ]:
        what = f"Range of {weights} weights, {judges} judges"
        ends = partial(kc.combination_weight_range, judges, 3, weights)
        yield claim(f"mielke-{weights}-{judges}", what, printed, ends)


def _feinstein(name: str, case: str, table: Rows, printed: str) -> Iterator[Claim]:
    def compute() -> tuple[float, float]:
        result = _cohen(table=table)
        return result.observed_agreement, result.estimate

    what = f"Agreement and kappa: {case}"
    yield Claim(FEINSTEIN, "Example", f"feinstein-{name}", what, printed, compute)


def _gwet() -> Iterator[Claim]:
    claim, ratings = partial(Claim, GWET, "Example"), partial(kc.Ratings.from_table, data.GWET)
    yield claim(
        "gwet-kappa", "Kappa of Gwet's table", "−.0234", lambda: kc.cohen_kappa(ratings()).estimate
    )
    yield claim("gwet-ac1", "AC1 of that table", ".9408", lambda: kc.gwet_ac(ratings()).estimate)


def _krippendorff(level: Any, printed: str) -> Iterator[Claim]:
    yield Claim(
        KRIPPENDORFF,
        "Four observers",
        f"krippendorff-{level}",
        f"Krippendorff's alpha, {level}",
        printed,
        lambda: (
            kc.krippendorff_alpha(kc.Ratings.from_frame(data.KRIPPENDORFF), level=level).estimate
        ),
    )


_PARTS = [
    *map(_chance_shares, (1, 2, 3)),
    _cohen_weighted(),
    _cohen_validity(),
    _kelley_analysis("unweighted", "unweighted", None, ".492", ".051", ".392 to .591", "9.64"),
    _kelley_analysis(
        "weighted", "weights 1, 3, 6", data.COHEN_WEIGHTS, ".348", ".0755", ".200 to .496", "4.61"
    ),
    _kelley_analysis(
        "swapped", "1 and 6 swapped", data.SWAPPED_WEIGHTS, ".574", ".0553", ".465 to .682", "10.4"
    ),
    _kelley_costs("weighted", "1, 3, 6", data.COHEN_WEIGHTS, ".90, 1.38, .3478261"),
    _kelley_costs("displayed", "as displayed", data.VALIDITY_WEIGHTS, ".62, 1.07, .4205607"),
    _kelley_costs("transposed", "transposed", TURNED_WEIGHTS, ".86, 1.33, .3533835"),
    _kelley_correlation("table", "Table 1", data.COHEN, ".4545455", ".4771653"),
    _kelley_correlation("equal", "equal margins", data.EQUAL_MARGINS, ".5", ".5"),
    _cohen_1960(),
    _fleiss_cohen_everitt(),
    _haley_osberg(),
    _fleiss_1981(),
    _fleiss_1971(),
    _mielke_p("Section 5", None, ".03630"),
    _mielke_p("Section 8", "linear", ".01717"),
    _mielke_weighted(),
    _feinstein("balanced", "half say yes", data.BALANCED, ".85, .70"),
    _feinstein("skewed", "most say yes", data.SKEWED, ".85, .32"),
    _feinstein("symmetric", "similar habits", data.SYMMETRIC, ".60, .13"),
    _feinstein("asymmetric", "opposite habits", data.ASYMMETRIC, ".60, .26"),
    _gwet(),
    _krippendorff("nominal", ".743"),
    _krippendorff("ordinal", ".815"),
    _krippendorff("interval", ".849"),
    _krippendorff("ratio", ".797"),
]
CLAIMS = {claim.id: claim for part in _PARTS for claim in part}
