"""One variable under one set of choices. Each part is worked out once, when first needed."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

import kappa_core as kc
from pages.kit import server
from pages.kit.text import percent

from . import coefficients
from .memo import Memo, Refusal

T = TypeVar("T")
LARGE = 20_000  # ratings; work on fewer is too brief to be worth a wait in the queue
TEST_SECONDS = 1.5  # the longest permutation test that the page runs
# The library's keyword for each method of an interval, and its name.
SCORE = "adjusted"
INTERVALS = {SCORE: "score", "wald": "Wald", "percentile": "bootstrap"}


class Method(NamedTuple):
    coefficient: str  # a key of coefficients.TITLES
    weights: str = "none"  # or "linear", "quadratic" or "custom"
    level: float = 0.95
    typed_weights: str = ""
    interval: str = SCORE

    @property
    def metric(self) -> str | None:
        return coefficients.METRICS.get(self.coefficient)

    @property
    def title(self) -> str:
        """Without alpha's metric."""
        return coefficients.TITLES["krippendorff_alpha" if self.metric else self.coefficient]

    @property
    def interval_title(self) -> str:
        return f"{percent(self.level)} interval ({INTERVALS[self.interval]})"


class Figures(NamedTuple):
    """What is shown of a Result, which itself holds too much to keep for every variable."""

    id: str
    name: str
    estimate: float
    standard_error: float
    n_subjects: int
    interval: kc.Interval | None
    interval_method: str
    as_published: bool  # whether that method's sources give this very interval
    remark: str = ""  # why there is no interval, or not the chosen one

    @classmethod
    def of(cls, result: kc.Result, method: Method) -> "Figures":
        known = result.id, result.name, result.estimate, result.standard_error, result.n_subjects
        try:
            interval = result.confidence_interval(method.level, method=method.interval)
        except kc.NoWidth:
            remark = (
                f"The {INTERVALS[method.interval]} interval has no width for these data, so the "
                "score interval is given in its place."
            )
            return cls.of(result, method._replace(interval=SCORE))._replace(remark=remark)
        except kc.KappaError as error:
            return cls(*known, None, "", False, error.plain)
        return cls(*known, interval, method.interval, _as_published(result, method, interval))

    @property
    def interval_name(self) -> str:
        return INTERVALS.get(self.interval_method, "")

    @property
    def stand_in(self) -> str:
        """Marks an interval that is not of the chosen method."""
        return f" ({self.interval_name})" if self.interval and self.remark else ""


def _as_published(result: kc.Result, method: Method, interval: kc.Interval) -> bool:
    data = result.data
    if method.interval == SCORE:
        binary_pairs = (data.ratings_per_row == 2).all() and data.margins.any(axis=0).sum() == 2
        return bool(result.id == "fleiss_kappa" and binary_pairs and interval.low > 0)
    return method.interval == "wald" or len(data.frequencies) <= kc.BOOTSTRAP_ROWS


def n_entries(data: kc.Data) -> int:
    """What time and memory follow: the ratings that are listed, or the cells that hold counts."""
    return len(data.entries.subject) if isinstance(data, kc.Ratings) else data.rows.size


@dataclass(frozen=True, eq=False)
class Analysis:
    variable: str
    data: kc.Data  # without any raters who are set apart
    method: Method
    everyone: kc.Data  # with them
    _memo: Memo = field(default_factory=Memo)

    def attempt(self, make: Callable[..., T], *arguments: Hashable) -> T | Refusal:
        """`make(self, *arguments)`, or why there is none. The page and its downloads share it."""
        return self._memo.attempt((make, *arguments), partial(make, self, *arguments), self.turn)

    def part(self, make: Callable[..., T], *arguments: Hashable) -> T:
        found = self.attempt(make, *arguments)
        if isinstance(found, Refusal):
            raise kc.KappaError(found.reason)
        return found

    def turn(self) -> AbstractContextManager[None]:
        return server.STUDIES.turn() if n_entries(self.everyone) > LARGE else nullcontext()

    @property
    def ratings(self) -> kc.Ratings:
        """For the parts that are offered only where the raters are known."""
        assert isinstance(self.data, kc.Ratings)
        return self.data

    @property
    def named(self) -> bool:
        return self.variable != kc.Study.UNNAMED

    @property
    def coefficient(self) -> kc.Coefficient:
        return coefficients.function(self.method.coefficient)

    @property
    def weights(self) -> kc.WeightsLike:
        if self.method.weights == "custom":
            return _read_weights(self.method.typed_weights, self.data.categories)
        return None if self.method.weights == "none" else self.method.weights

    @property
    def kappa_weights(self) -> kc.WeightsLike:
        """For a kappa shown beside the coefficient. Alpha's metrics square a distance, too."""
        return "quadratic" if self.method.metric else self.weights

    @property
    def weighting(self) -> str:
        """As in “Cohen's kappa, linear weights”."""
        if self.method.metric:
            return f"{self.method.metric} metric"
        return "unweighted" if self.method.weights == "none" else f"{self.method.weights} weights"

    @property
    def kappa_weighting(self) -> str:
        return "quadratic weights" if self.method.metric else self.weighting

    @property
    def level_of_measurement(self) -> str:
        if self.method.metric:
            return self.method.metric
        weighted = self.method.weights != "none"
        return "ordinal" if weighted and self.data.scale.ordered else "nominal"


def figures(analysis: Analysis) -> Figures:
    result = analysis.coefficient(analysis.data, analysis.weights)
    return Figures.of(result, analysis.method)


def agreement(analysis: Analysis) -> float:
    return kc.percent_agreement(analysis.data)


def chance_test(analysis: Analysis) -> kc.PermutationResult:
    return kc.permutation_test(
        analysis.data, analysis.weights, coefficient=analysis.coefficient, max_seconds=TEST_SECONDS
    )


def _read_weights(text: str, categories: tuple[kc.Label, ...]) -> kc.Weights:
    rows = [_numbers(line.strip()) for line in text.splitlines() if line.strip()]
    is_cost = bool(rows) and not rows[0][0].strip("0.")
    make = kc.Weights.from_disagreement if is_cost else kc.Weights.from_agreement
    return make(rows, categories)


def _numbers(line: str) -> list[str]:
    """They part at spaces, tabs or semicolons; at commas too, on a line with nothing else."""
    cells = line.replace(";", " ").replace(", ", " ").split()
    return [cell.replace(",", ".") for cell in cells] if len(cells) > 1 else line.split(",")
