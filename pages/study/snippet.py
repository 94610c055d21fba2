"""The page's figures as a Python program. Every visitor's word goes in through repr."""

from collections.abc import Mapping, Sequence
from typing import Any

import kappa_core as kc

from .analysis import TEST_SECONDS, Analysis, chance_test
from .memo import Refusal
from .reliability import Row

INSTALL = """\
# kappa_core is part of Kappa Lab, and is not on any package registry. To install it, clone
# Kappa Lab's repository and run this in that folder:  pip install .
"""


def snippet(rows: Sequence[Row], files: Sequence[str] | bytes, keywords: Mapping[str, Any]) -> str:
    """It prints a line for each variable that has a coefficient.

    `files` are their names or, for ratings that the visitor has in no file, the content.
    """
    rows = [row for row in rows if row.figures]
    partial = "from functools import partial\n\n" * any(r.analysis.method.metric for r in rows)
    opening = f"{INSTALL}{partial}import kappa_core as kc\n\n"
    if isinstance(files, bytes):
        lines = "".join(f"    {line!r}\n" for line in files.decode().splitlines(keepends=True))
        opening += f"ratings = (\n{lines}).encode()\n"
    given = "ratings" if isinstance(files, bytes) else repr([*files] if files[1:] else files[0])
    arguments = ", ".join([given, *(f"{key}={value!r}" for key, value in keywords.items())])
    blocks = [_block(row, tested=len(rows) == 1) for row in rows]
    return "\n".join([f"{opening}study = kc.read_study({arguments})\n", *blocks])


def _block(row: Row, tested: bool) -> str:
    analysis = row.analysis
    lines = [f"data = study[{row.variable!r}]"]
    if isinstance(data := analysis.data, kc.Ratings) and data is not analysis.everyone:
        lines.append(f"data = data.of_raters([data.raters.index(name) for name in {data.raters}])")
    lines += [
        f"coefficient, weights = {_coefficient(analysis)}, {_weights(analysis.weights)}",
        "result = coefficient(data, weights)",
    ]
    printed = [repr(row.variable)] * analysis.named + ["result.estimate"]
    if row.figures and row.figures.interval:
        level, method = analysis.method.level, row.figures.interval_method
        lines += [f"# {row.remark}"] * bool(row.remark)
        lines.append(
            f"low, high = result.confidence_interval({level}, method={method!r})"
            f"  # the {row.figures.interval_name} interval"
        )
        printed += ["low", "high"]
    if tested and not isinstance(analysis.attempt(chance_test), Refusal):
        lines.append(
            "test = kc.permutation_test(data, weights, coefficient=coefficient, "
            f"max_seconds={TEST_SECONDS})  # one-sided"
        )
        printed.append("test.pvalue")
    return "\n".join([*lines, f"print({', '.join(printed)})\n"])


def _coefficient(analysis: Analysis) -> str:
    if metric := analysis.method.metric:
        return f"partial(kc.krippendorff_alpha, level={metric!r})"
    return f"kc.{analysis.method.coefficient}"


def _weights(weights: kc.WeightsLike) -> str:
    if not isinstance(weights, kc.Weights):
        return repr(weights)
    costs = weights.disagreement.tolist()
    return f"kc.Weights.from_disagreement({costs!r}, {weights.categories!r})"
