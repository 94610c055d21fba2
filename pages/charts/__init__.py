"""Pictures: data in, figure out. Each spec is built once, and a rerun sends only its data."""

from .bars import Bar, bar_chart
from .chance_bar import chance_bar
from .curves import curves
from .figure import CHANCE, COST, OBSERVED, OTHER, Figure
from .grids import heat_map
from .intervals import Estimate, forest_plot

__all__ = [
    "CHANCE",
    "COST",
    "OBSERVED",
    "OTHER",
    "Bar",
    "Estimate",
    "Figure",
    "bar_chart",
    "chance_bar",
    "curves",
    "forest_plot",
    "heat_map",
]
