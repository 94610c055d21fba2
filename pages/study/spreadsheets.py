"""Results as CSV, unrounded."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

import kappa_core as kc
from pages.kit import documents

from . import diagnosis
from .analysis import Analysis, Figures, agreement, chance_test, figures
from .changes import Comparison
from .memo import Refusal
from .reference import Score
from .reliability import Row

Record = dict[str, object]


def _csv(columns: str, records: Iterable[Record], **headings: str) -> str:
    """A column is headed by its name, unless it has a heading. What a record lacks is blank."""
    names = columns.split()
    lines = ([record.get(name, "") for name in names] for record in records)
    return documents.spreadsheet([[headings.get(name, name) for name in names], *lines])


def _cells(analysis: Analysis, found: Figures | Refusal) -> Record:
    cells: Record = {"variable": analysis.variable, "level": analysis.method.level}
    if isinstance(found, Refusal):
        return cells | {"remark": found.reason}
    cells |= {"value": found.estimate, "standard_error": found.standard_error}
    cells |= {"subjects": found.n_subjects, "remark": found.remark, "interval": found.interval_name}
    return cells | (found.interval._asdict() if found.interval else {})


def reliability(rows: Sequence[Row]) -> str:
    records = (
        _cells(row.analysis, row.figures or Refusal(row.remark))
        | {
            "subjects": row.n_subjects,
            "raters": row.raters.replace(",", ""),
            "percent_agreement": "" if row.agreement is None else 100 * row.agreement,
            "coefficient": row.coefficient,
            "scale": row.analysis.level_of_measurement,
            "weights": row.analysis.weighting,
        }
        for row in rows
    )
    about = "variable subjects raters percent_agreement coefficient scale weights"
    return _csv(f"{about} value low high level remark interval", records)


def against_reference(scores: Sequence[Score]) -> str:
    records = (
        _cells(analysis, found)
        | {"rater": rater, "subjects": pair.n_subjects, "weights": analysis.kappa_weighting}
        for analysis, rater, pair, found in scores
    )
    columns = "variable rater subjects weights value low high level remark interval"
    return _csv(columns, records, value="kappa")


def differences(comparison: Comparison, found: Sequence[kc.Difference | Refusal]) -> str:
    records = []
    for (label, analysis, *_), change in zip(comparison.contrasts, found):
        record: Record = {"variable": label, "coefficient": comparison.measure(analysis)}
        record |= {"level": analysis.method.level, "interval": "MOVER"}
        record["paired"] = "yes" if comparison.paired else "no"
        if isinstance(change, Refusal):
            record["remark"] = change.reason
        else:
            record |= {"first": change.before, "second": change.after, **change.interval._asdict()}
            record |= {"difference": change.estimate, "subjects": change.n_subjects}
        records.append(record)
    values = "first second difference low high subjects level"
    columns = f"variable coefficient {values} paired remark interval"
    return _csv(columns, records, first=comparison.first, second=comparison.second)


def one_variable(analysis: Analysis) -> str:
    makers, records = [_coefficients, _p, _categories], list[Record]()
    if isinstance(analysis.data, kc.Ratings) and analysis.data.n_raters > 2:
        makers += [_pairs, _left_out]
    for make in makers:
        with suppress(kc.KappaError):
            records += make(analysis)
    return _csv("measure of value low high level standard_error subjects interval", records)


def _measures(measure: str, values: Iterable[tuple[object, float]]) -> Iterator[Record]:
    return ({"measure": measure, "of": of, "value": value} for of, value in values)


def _coefficients(analysis: Analysis) -> Iterator[Record]:
    main, method = analysis.part(figures), analysis.method
    weights = "quadratic" if method.metric else method.weights if analysis.weights else "unweighted"
    for found in main, *diagnosis.alternatives(analysis):
        of = method.metric if method.metric and found is main else weights
        yield _cells(analysis, found) | {"measure": found.name, "of": of}


def _p(analysis: Analysis) -> Iterator[Record]:
    test, name = analysis.part(chance_test), analysis.part(figures).name
    return _measures(f"one-sided P ({test.method})", [(name, test.pvalue)])


def _categories(analysis: Analysis) -> Iterator[Record]:
    yield from _measures("observed agreement", [("all categories", analysis.part(agreement))])
    matched, kappas = analysis.part(diagnosis.by_category)
    yield from _measures("category agreement", matched.items())
    yield from _measures("category kappa", kappas.items())


def _pairs(analysis: Analysis) -> Iterator[Record]:
    kappas, names = analysis.part(diagnosis.pair_kappas), analysis.ratings.raters
    pairs = zip(*np.nonzero(np.triu(~np.ma.getmaskarray(kappas))))
    values = ((f"{names[a]} and {names[b]}", float(kappas.data[a, b])) for a, b in pairs)
    return _measures("pair kappa", values)


def _left_out(analysis: Analysis) -> Iterator[Record]:
    without, names = analysis.part(diagnosis.without_each), analysis.ratings.raters
    return _measures("without rater", ((names[rater], x) for rater, x in without.items()))
