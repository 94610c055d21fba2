"""What a visitor chooses below the plan. It is kept with the file, so no other file inherits it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

import kappa_core as kc
from pages.course.shared_settings import CONFIDENCE, PATTERNS
from pages.kit.controls import Labelled, bound, bound_default, bound_index, labelled
from pages.kit.session import remembered
from pages.kit.settings import Choice
from pages.kit.text import listed, plain

from . import coefficients, form
from .analysis import INTERVALS, SCORE, Analysis, Method
from .source import WAY, Source

AUTO = "auto"
WEIGHTS = Choice("weights", AUTO, {AUTO: "Automatic", **PATTERNS, "custom": "Custom"})
COEFFICIENT = Choice("coefficient", AUTO, {AUTO: "Recommended", **coefficients.TITLES})
INTERVAL = Choice("interval", SCORE, {key: name.capitalize() for key, name in INTERVALS.items()})
IN_ADDRESS: tuple[Choice[Any], ...] = WEIGHTS, COEFFICIENT, CONFIDENCE, INTERVAL
EVERY_VARIABLE = None


@dataclass
class Choices:
    sheet: object = None  # another sheet is another study
    picked: dict[tuple[str | None, str], Any] = field(default_factory=dict)  # by variable, setting
    typed_weights: dict[tuple[str, tuple[kc.Label, ...]], str] = field(default_factory=dict)
    opened: str | None = None
    reference: tuple[str, ...] = ()
    reference_apart: bool = False
    comparison: dict[str, Any] = field(default_factory=dict)

    def get(self, setting: Choice[Any], variable: str | None) -> Any:
        for_all = self.picked.get((EVERY_VARIABLE, setting.name), setting.default)
        return self.picked.get((variable, setting.name), for_all)

    def set(self, setting: Choice[Any], variable: str | None, value: Any) -> None:
        if variable is EVERY_VARIABLE or setting in (CONFIDENCE, INTERVAL):
            variable = EVERY_VARIABLE
            self.picked = {key: v for key, v in self.picked.items() if key[1] != setting.name}
        self.picked[variable, setting.name] = value


def of(source: Source) -> Choices:
    sheet = source.plan.sheet
    if "choices" not in source.state or source.state["choices"].sheet != sheet:
        source.state["choices"] = Choices(sheet)
    return source.state["choices"]


def follow_address(source: Source | None) -> None:
    """A link's choices go to the first file that is read, and then leave the address.

    Only an example keeps its choices there: a reload would hand a file's to the next file.
    """
    written = remembered("choices in the address", dict[str, Any])
    for setting in IN_ADDRESS:
        linked = setting.value != written.get(setting.name, setting.default)
        if linked and not source:
            continue
        value = setting.default
        if source:
            scope = next(iter(source.study)) if len(source.study) == 1 else EVERY_VARIABLE
            if linked:
                of(source).set(setting, scope, setting.value)
            if WAY.value == "example":
                value = of(source).get(setting, scope)
        written[setting.name] = value
        if setting.value != value:
            setting.set(value)


def analysis_of(source: Source, variable: str) -> Analysis:
    choices, everyone = of(source), source.study[variable]
    apart = set_apart(source)
    data = without(source, variable, apart)
    advice = source.keep(f"advice on {variable}", apart, partial(kc.recommend, data))
    method = _method(choices, variable, data, coefficients.id_of(advice.coefficient))
    make = partial(Analysis, variable, data, method, everyone)
    return source.keep(f"analysis of {variable}", (apart, method), make)


def reference(source: Source) -> tuple[str, ...]:
    """As chosen, less any rater whom a change of plan has removed."""
    known = set(source.study.raters)
    return tuple(name for name in of(source).reference if name in known)


def could_set_apart(source: Source) -> tuple[str, ...]:
    """Who may not belong to the panel: a lone standard, or those judged against a majority."""
    chosen, everyone = reference(source), source.study.raters
    apart = chosen if len(chosen) < 2 else tuple(name for name in everyone if name not in chosen)
    return apart if len(everyone) - len(apart) >= 2 else ()


def set_apart(source: Source) -> tuple[str, ...]:
    return could_set_apart(source) if of(source).reference_apart else ()


def without(source: Source, variable: str, names: tuple[str, ...]) -> kc.Data:
    data, apart = source.study[variable], set(names)
    if not apart or not isinstance(data, kc.Ratings):
        return data
    kept = [i for i, name in enumerate(data.raters) if name not in apart]
    return source.keep(f"raters of {variable}", names, partial(data.of_raters, kept))


def _method(choices: Choices, variable: str, data: kc.Data, recommended: str) -> Method:
    """A choice for every variable that needs an order passes over those that have none."""
    coefficient, weights = choices.get(COEFFICIENT, variable), choices.get(WEIGHTS, variable)
    if not (data.scale.ordered and len(data.scale) > 2):
        if (
            coefficient in coefficients.METRICS
            and (variable, COEFFICIENT.name) not in choices.picked
        ):
            coefficient = "krippendorff_alpha"
        if (variable, WEIGHTS.name) not in choices.picked:
            weights = "none"
    if coefficient in coefficients.METRICS:
        weights = "none"
    elif weights == AUTO:
        weights = "linear" if _spells_out_a_scale(data) else "none"
    typed = _typed(choices, variable, data) if weights == "custom" else ""
    level, interval = choices.get(CONFIDENCE, variable) / 100, choices.get(INTERVAL, variable)
    return Method(
        recommended if coefficient == AUTO else coefficient, weights, level, typed, interval
    )


def _spells_out_a_scale(data: kc.Data) -> bool:
    """Numbers may be mere codes, so only such words as low, medium, high are weighted unasked."""
    evident = kc.Scale.observed(data.categories)
    return evident.ordered and not evident.numeric and len(evident) > 2


def _typed(choices: Choices, variable: str, data: kc.Data) -> str:
    """Kept by the order of the categories, so that a new order cannot shift what was typed."""
    k = len(data.scale)
    start = "\n".join(" ".join(str(int(i != j)) for j in range(k)) for i in range(k))
    return choices.typed_weights.get((variable, data.categories)) or start


def for_every_variable(source: Source) -> None:
    choices = of(source)
    possible = {name for data in source.study.values() for name in coefficients.allowed(data)}
    weightings = {AUTO: "Each variable's own", **PATTERNS}
    with st.container(horizontal=True):
        for setting, label, offered in (
            (COEFFICIENT, "Coefficient for every variable", _titles(possible, choices, None)),
            (WEIGHTS, "Weights for every ordered variable", weightings),
        ):
            value = choices.get(setting, EVERY_VARIABLE)
            store = partial(choices.set, setting, EVERY_VARIABLE)
            keywords = bound_index(*_by_label(source.key(setting.name), offered, value, store))
            st.selectbox(label, filter_mode=None, width=260, **keywords)
        _interval(source)


def for_one_variable(source: Source, analysis: Analysis) -> bool:
    """Draws the controls. False while the order of the categories is still to be given."""
    choices, variable, method = of(source), analysis.variable, analysis.method

    def control(setting: Choice[Any], offered: Mapping[Any, str], value: Any) -> Labelled:
        store = partial(choices.set, setting, variable)
        return _by_label(source.key(f"{setting.name} of {variable}"), offered, value, store)

    with st.container(horizontal=True):
        offered = _titles(set(coefficients.allowed(analysis.data)), choices, variable)
        value = AUTO if choices.get(COEFFICIENT, variable) == AUTO else method.coefficient
        keywords = bound_index(*control(COEFFICIENT, offered, value))
        st.selectbox("Coefficient", filter_mode=None, width=260, **keywords)
        if not method.metric:
            st.segmented_control(
                "Weights (linear and quadratic suit ordered categories only)",
                required=True,
                wrap=True,
                **bound_default(*control(WEIGHTS, PATTERNS | {"custom": "Custom"}, method.weights)),
            )
        if len(source.study) == 1:
            _interval(source)
    if method.weights == "custom":
        _type_weights(source, analysis)
    elif (method.weights != "none" or method.metric) and len(analysis.data.scale) > 2:
        if not analysis.data.scale.ordered:
            question = "**One question.** In what order do the categories stand?"
            st.info(question, icon=":material/help:")
            form.ask_order(source, variable)
            return False
        st.caption(f"The order of the categories: {plain(listed(analysis.data.categories, 20))}.")
    return True


def _titles(possible: set[str], choices: Choices, variable: str | None) -> dict[str, str]:
    """A choice that the data no longer allow stays on show, beside the reason."""
    shown = possible | {AUTO, choices.get(COEFFICIENT, variable)}
    return {name: title for name, title in COEFFICIENT.labels.items() if name in shown}


def _interval(source: Source) -> None:
    choices = of(source)
    advice = (
        "Keep the score interval unless you are asked for another. Wald's is the one that most "
        "software prints. In a small study, it and the percentile bootstrap are often too narrow."
    )
    settings: list[tuple[Choice[Any], str, str | None]] = [
        (CONFIDENCE, "Confidence", None),
        (INTERVAL, "Interval to report", advice),
    ]
    for setting, label, tip in settings:
        value = choices.get(setting, EVERY_VARIABLE)
        store = partial(choices.set, setting, EVERY_VARIABLE)
        keywords = bound_default(*labelled(source.key(setting.name), setting.labels, value, store))
        st.segmented_control(label, required=True, help=tip, **keywords)


def _by_label(
    key: str, labels: Mapping[Any, str], value: Any, store: Callable[[Any], None]
) -> Labelled:
    return labelled(key, labels, value if value in labels else next(iter(labels)), store)


def _type_weights(source: Source, analysis: Analysis) -> None:
    categories = analysis.data.categories
    label = (
        f"Type a row and a column for each of: {plain(listed(categories, 100))}. Costs have 0 on "
        "the diagonal, and credits have 1."
    )
    store = partial(of(source).typed_weights.__setitem__, (analysis.variable, categories))
    key = source.key(f"typed weights of {analysis.variable}")
    st.text_area(label, max_chars=200_000, **bound(key, analysis.method.typed_weights, store))
