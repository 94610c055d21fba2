"""How another page opens its ratings in Your data."""

import streamlit as st

import kappa_core as kc
from kappa_core.reading import Plan
from pages.course import contents
from pages.kit import documents

from . import choices, coefficients
from .source import hand_in


def rows(ratings: kc.Ratings) -> list[list[object]]:
    """A small panel as a spreadsheet: a row for each item, and a column for each rater."""
    labels = [*ratings.categories, ""]
    lines = zip(ratings.subjects, ratings.rows)
    return [["Item", *ratings.raters], *([name, *(labels[c] for c in row)] for name, row in lines)]


def open_ratings(
    file_name: str, ratings: kc.Ratings, coefficient: kc.Coefficient, weights: str | None
) -> None:
    """Switch to Your data, which then shows `coefficient(ratings, weights)`."""
    raters, categories = [*ratings.raters], [*ratings.categories]
    plan = Plan(layout="wide", header=True, subject=["Item"], columns=raters, categories=categories)
    chosen = choices.Choices()
    chosen.set(choices.COEFFICIENT, kc.Study.UNNAMED, coefficients.id_of(coefficient))
    chosen.set(choices.WEIGHTS, kc.Study.UNNAMED, weights or "none")
    header, *lines = rows(ratings)
    numbered = ([f"{n}. {name}", *line] for n, (name, *line) in enumerate(lines, 1))  # names repeat
    hand_in({file_name: documents.as_csv([header, *numbered]).encode()}, plan, {"choices": chosen})
    st.switch_page(contents.PAGES["your_data"].file, query_params={"from": "class"})
