"""Plans to offer for some files. How well columns agree never picks or doubts a column."""

from .plans import Suggestions, suggest

__all__ = ["Suggestions", "suggest"]
