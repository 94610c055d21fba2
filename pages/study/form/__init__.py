"""The one form in which a visitor says how their files are to be read."""

from .labels import ask_order
from .view import show

__all__ = ["ask_order", "show"]
