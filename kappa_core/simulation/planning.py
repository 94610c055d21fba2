"""How many subjects a study needs, for the interval that the study will really get."""

from typing import NamedTuple

import numpy as np

from .. import score
from ..coefficients import fleiss_kappa
from ..errors import KappaError
from ..intervals import critical_z
from ..randomness import Seed, generator
from ..weights import WeightsLike
from .panel import Panel

FEWEST_SUBJECTS, MOST_SUBJECTS = 10, 10**9
STUDIES = 1000  # simulated for each size that a plan for power tries


class Studies(NamedTuple):
    """The score intervals of simulated studies, without those where kappa was undefined."""

    lows: np.ndarray
    highs: np.ndarray
    n_studies: int

    @property
    def median_width(self) -> float:
        return float(np.median(self.highs - self.lows))

    def power(self, least: float) -> float:
        return float((self.lows > least).sum() / self.n_studies)


class _ManyStudies:
    """Fleiss's kappa and its interval, for many studies of one panel at once."""

    def __init__(self, panel: Panel, weights: WeightsLike, level: float) -> None:
        population = fleiss_kappa(panel.population(), weights)
        (self.terms,) = population.model(population.data)
        self.chances = population.data.frequencies / population.data.frequencies.sum()
        self.model, self.data, self.level = population.model, population.data, level

    def intervals(self, frequencies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A study is a row: how many of its subjects fell in each row of the population."""
        kappas = np.asarray(self.terms.summary(frequencies).coefficient)
        return score.limits(self.model.mixtures(self.data, frequencies), kappas, self.level)

    def typical(self, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For studies of these sizes that mirror the population."""
        return self.intervals(sizes[..., None] * self.chances)

    def n_above(self, frequencies: np.ndarray, least: float) -> int:
        """How many of the intervals lie above `least`, without a search for their limits.

        Guessing dilutes Fleiss's kappa in proportion, so the mixture that has it is known.
        """
        kappas = self.terms.summary(frequencies).coefficient
        studies, kappas = frequencies[kappas > least], kappas[kappas > least]
        if not len(studies):
            return 0
        _, variance = self.model.mixtures(self.data, studies).with_guessing()(1 - least / kappas)
        return int(((kappas - least) ** 2 > critical_z(self.level) ** 2 * variance).sum())

    def draw(self, n_subjects: int, n_studies: int, rng: Seed) -> np.ndarray:
        """Without the studies in which kappa is undefined."""
        random, n_rows = generator(rng), len(self.chances)
        if n_subjects < n_rows:  # the multinomial would take a turn for every row
            rows = random.choice(n_rows, (n_studies, n_subjects), p=self.chances)
            drawn = np.zeros((n_studies, n_rows))
            np.add.at(drawn, (np.arange(n_studies)[:, None], rows), 1)
        else:
            drawn = random.multinomial(n_subjects, self.chances, n_studies).astype(float)
        return drawn[self.terms.summary(drawn).chance > 0]


def expected_width(
    panel: Panel, n_subjects: int, weights: WeightsLike = None, level: float = 0.95
) -> float:
    low, high = _ManyStudies(panel, weights, level).typical(np.array(n_subjects))
    return float(high - low)


def subjects_for_width(
    panel: Panel, width: np.ndarray | float, weights: WeightsLike = None, level: float = 0.95
) -> np.ndarray:
    """The N at which the interval is about this wide from end to end; `width` may be an array."""
    if not np.all(np.greater(width, 0)):
        raise KappaError("The width of the interval must be above 0.")
    sizes = np.geomspace(MOST_SUBJECTS, FEWEST_SUBJECTS, 100)
    low, high = _ManyStudies(panel, weights, level).typical(sizes)
    if np.min(width) < high[0] - low[0]:
        raise _too_many()
    needed = np.exp(
        np.interp(np.log(width), np.log(np.maximum.accumulate(high - low)), np.log(sizes))
    )
    return np.ceil(needed.round(6)).astype(int)


def subjects_for_power(
    panel: Panel, least: float, power: float = 0.8, weights: WeightsLike = None, level: float = 0.95
) -> int:
    """The N at which the interval's lower end clears the `least` acceptable kappa this often."""
    if not 0 <= least < panel.kappa - 1e-9:
        raise KappaError(
            "The least acceptable kappa must be 0 or more, and below the expected one."
        )
    if not 0.5 <= power < 1:
        raise KappaError("Power is at least 0.5, and below 1.")
    analysis = _ManyStudies(panel, weights, level)

    def enough(n_subjects: int) -> bool:
        return analysis.n_above(analysis.draw(n_subjects, STUDIES, None), least) >= power * STUDIES

    too_few, plenty = FEWEST_SUBJECTS - 1, FEWEST_SUBJECTS
    while not enough(plenty):
        if plenty > MOST_SUBJECTS:
            raise _too_many()
        too_few, plenty = plenty, 4 * plenty
    while plenty - too_few > max(1, plenty // 50):  # finer steps would drown in the noise
        middle = (too_few + plenty) // 2
        too_few, plenty = (too_few, middle) if enough(middle) else (middle, plenty)
    return plenty


def simulate_plan(
    panel: Panel,
    n_subjects: int,
    weights: WeightsLike = None,
    *,
    level: float = 0.95,
    n_studies: int = STUDIES,
    rng: Seed = 1,
) -> Studies:
    """Run the planned study many times. The seed differs from the plan's, so this is a check."""
    analysis = _ManyStudies(panel, weights, level)
    if not len(studies := analysis.draw(n_subjects, n_studies, rng)):
        raise KappaError("Every simulated study used a single category. Plan for more subjects.")
    return Studies(*analysis.intervals(studies), n_studies)


def _too_many() -> KappaError:
    return KappaError(f"That would take over {MOST_SUBJECTS:,} subjects. Choose an easier goal.")
