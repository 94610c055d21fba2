"""Chance-corrected agreement between raters. The reference is docs/kappa_core.md."""

from .advice import COEFFICIENTS, Advice, recommend
from .bootstrap import BOOTSTRAP_RESAMPLES, BOOTSTRAP_ROWS
from .coefficients import (
    MAX_JUDGES,
    brennan_prediger,
    cohen_kappa,
    conger_kappa,
    fleiss_kappa,
    gwet_ac,
    krippendorff_alpha,
    light_kappa,
)
from .counts import Counts
from .diagnostics import (
    category_agreement,
    pair_table,
    pairwise_kappas,
    percent_agreement,
    rater_agreement,
    subject_disagreement,
    without_each_rater,
)
from .difference import Difference, compare
from .disputes import CategoryUse, Confusion, category_use, confusions, disputed_rows, majority
from .entries import Entries
from .errors import KappaError, NoPValue, NoWidth
from .fleiss import category_kappas, category_null_standard_error
from .intervals import Interval, critical_z, wald
from .mway import (
    arrangement_probability,
    combination_weight,
    combination_weight_range,
    gwise_kappa,
    mway_kappa,
)
from .pairing import against_reference, on_one_scale, relabel
from .permutation import PermutationResult, TooSlow, permutation_test
from .randomness import Seed
from .ratings import MAX_RATERS, Data, Ratings
from .reading import (
    Ambiguity,
    Note,
    Study,
    read_cells,
    read_ratings,
    read_study,
)
from .result import Coefficient, Result, ZTest
from .scale import MAX_CATEGORIES, MISSING, Label, Scale
from .two_raters import (
    Cells,
    fleiss_cohen_everitt,
    formula_10,
    formula_13,
    icc,
    maximum_kappa,
    moments,
    pearson_r,
)
from .weights import Weights, WeightsLike, weights_for

__version__ = "3.0.0"
__all__ = [
    "BOOTSTRAP_RESAMPLES",
    "BOOTSTRAP_ROWS",
    "COEFFICIENTS",
    "MAX_CATEGORIES",
    "MAX_JUDGES",
    "MAX_RATERS",
    "MISSING",
    "Advice",
    "Ambiguity",
    "CategoryUse",
    "Cells",
    "Coefficient",
    "Confusion",
    "Counts",
    "Data",
    "Difference",
    "Entries",
    "Interval",
    "KappaError",
    "Label",
    "NoPValue",
    "NoWidth",
    "Note",
    "PermutationResult",
    "Ratings",
    "Result",
    "Scale",
    "Seed",
    "Study",
    "TooSlow",
    "Weights",
    "WeightsLike",
    "ZTest",
    "__version__",
    "against_reference",
    "arrangement_probability",
    "brennan_prediger",
    "category_agreement",
    "category_kappas",
    "category_null_standard_error",
    "category_use",
    "cohen_kappa",
    "combination_weight",
    "combination_weight_range",
    "compare",
    "confusions",
    "conger_kappa",
    "critical_z",
    "disputed_rows",
    "fleiss_cohen_everitt",
    "fleiss_kappa",
    "formula_10",
    "formula_13",
    "gwet_ac",
    "gwise_kappa",
    "icc",
    "krippendorff_alpha",
    "light_kappa",
    "majority",
    "maximum_kappa",
    "moments",
    "mway_kappa",
    "on_one_scale",
    "pair_table",
    "pairwise_kappas",
    "pearson_r",
    "percent_agreement",
    "permutation_test",
    "rater_agreement",
    "read_cells",
    "read_ratings",
    "read_study",
    "recommend",
    "relabel",
    "subject_disagreement",
    "wald",
    "weights_for",
    "without_each_rater",
]
