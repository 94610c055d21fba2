"""Where a class differed: among themselves, and from the lecturer's reference answers."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import streamlit as st

import kappa_core as kc
from pages import charts
from pages.charts import piles
from pages.kit import frame
from pages.kit.text import counted, fixed, percent, plain

from . import pictures
from .hosting import Host
from .records import Activity
from .view import illustration

SHOWN = 3  # items at a time
HEIGHT = 400  # pixels that a projector has left for an item's picture and its bars


def disputed(host: Host, activity: Activity, ratings: kc.Ratings, weights: str | None) -> None:
    if worst := kc.disputed_rows(ratings, weights).tolist():
        _items(
            host, activity, ratings, _page_of(worst, activity, "disputed"), with_references=False
        )
    else:
        frame.meaning("No item was given two different ratings.")


def references(host: Host, activity: Activity, ratings: kc.Ratings) -> None:
    task, counts = activity.task, ratings.to_counts().rows.astype(int)
    rated = {item: right for item, right in task.references.items() if counts[item].any()}
    if not rated:
        frame.meaning("Nobody rated an item that has a reference answer.")
        return
    table = np.zeros((len(task.categories),) * 2, dtype=int)  # the reference, by the rating given
    np.add.at(table, list(rated.values()), counts[list(rated)])
    matched = {item: counts[item, right] / counts[item].sum() for item, right in rated.items()}
    figures = {
        "Ratings that match the reference": percent(table.trace() / table.sum()),
        "Items where more than half match": (
            f"{sum(share > 0.5 for share in matched.values())} of {len(rated)}"
        ),
    }
    with suppress(kc.KappaError):  # undefined if everyone, and the reference, used one category
        kappa = kc.cohen_kappa(kc.Ratings.from_table(table)).estimate
        figures["Unweighted kappa with the reference"] = fixed(kappa, 2)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        frame.numbers(figures)
        items = _page_of(sorted(matched, key=matched.__getitem__), activity, "missed")
    frame.say("A class can agree with itself and still be wrong. The items missed most come first.")
    _items(host, activity, ratings, items, with_references=True)


def _page_of(items: Sequence[int], activity: Activity, name: str) -> Sequence[int]:
    pages = -(-len(items) // SHOWN)
    key = f"{name}-{activity.id}-{activity.round}-{pages}"
    page = st.pagination(pages, key=key) if pages > 1 else 1
    return items[SHOWN * (page - 1) : SHOWN * page]


def _items(
    host: Host,
    activity: Activity,
    ratings: kc.Ratings,
    items: Sequence[int],
    with_references: bool,
) -> None:
    task, counts = activity.task, ratings.to_counts().rows
    for column, at in zip(st.columns(SHOWN), items):
        item = task.items[at]
        bars = _votes(task.categories, counts[at], item.reference if with_references else None)
        with column:
            st.markdown(f"**{plain(task.subjects[at])}**")
            if image := illustration(item, jpeg := host.picture(activity, at)):
                width = pictures.width_within(jpeg, 360, HEIGHT - bars.height) if jpeg else 110
                st.image(image.address, width=width, alt=image.alt)
            bars.draw()


def _votes(categories: Sequence[str], counts: np.ndarray, reference: int | None) -> charts.Figure:
    bars = [
        charts.Bar(
            n,
            f"{'✓ ' * (i == reference)}{n} said {category}",
            charts.OBSERVED if reference in (i, None) else charts.OTHER,
        )
        for i, (category, n) in enumerate(zip(categories, counts.tolist()))
    ]
    return charts.bar_chart(bars, "How the class split on this item.", reach=4)


def pairs(ratings: kc.Ratings, weights: str | None) -> None:
    pairs = np.triu_indices(ratings.n_raters, 1)
    kappas = kc.pairwise_kappas(ratings, weights)[pairs].compressed()
    if not len(kappas):
        frame.meaning("No two raters have a kappa: they share too few items, or never vary.")
        return
    piles.pair_kappas(kappas).draw()
    frame.meaning(
        f"Any two of you have a kappa of your own. Over {counted(len(kappas), 'pair')} it runs "
        f"from {fixed(kappas.min(), 2)} to {fixed(kappas.max(), 2)}, so two raters and a few items "
        "can give a very different answer from the whole class."
    )
