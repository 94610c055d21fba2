"""From files as people save them to ratings. See docs/reading.md.

`suggest` offers plans, a `Draft` follows one and lists its `doubts`, and `reader` asks the user.
"""

from ..errors import quote, shorten
from ..totals import find_totals, says_total
from ..typed import count_or_nan, is_number, typed_count, typed_number
from .draft import Draft
from .files import packed_kind, too_large
from .headings import two_parts
from .labels import Relabelling
from .limits import MAX_BYTES, MAX_RATINGS
from .messages import LAYOUT_NAMES, Ambiguity, Doubt
from .plan import LAYOUTS, Plan
from .reader import opened, read_cells, read_ratings, read_study
from .rows import shown
from .sheets import Sheets
from .study import Note, Study, are_row_numbers
from .suggest import suggest
from .table import Table
from .text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "LAYOUTS",
    "LAYOUT_NAMES",
    "MAX_BYTES",
    "MAX_RATINGS",
    "Ambiguity",
    "Doubt",
    "Draft",
    "Note",
    "Plan",
    "Relabelling",
    "Sheets",
    "Study",
    "Table",
    "are_row_numbers",
    "count_or_nan",
    "find_totals",
    "is_number",
    "opened",
    "packed_kind",
    "quote",
    "read_cells",
    "read_ratings",
    "read_study",
    "says_total",
    "shorten",
    "shown",
    "suggest",
    "too_large",
    "two_parts",
    "typed_count",
    "typed_number",
]
