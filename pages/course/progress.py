"""How far the visitor has come. Their browser keeps it."""

from collections.abc import Sequence

from pages.kit import browser

from . import contents
from .prediction import Prediction

KEYS = "seen/", "finished/", "place", "guess/"  # how they begin, in the browser


def see(lesson: str, step: str, steps: Sequence[str]) -> None:
    browser.store(f"seen/{lesson}/{step}", True)
    browser.store("place", f"{lesson}/{step}")
    if browser.stored_under(f"seen/{lesson}/").keys() >= set(steps):
        browser.store(f"finished/{lesson}", True)


def steps_seen(lesson: str) -> int:
    return len(browser.stored_under(f"seen/{lesson}/"))


def finished(lesson: str) -> bool:
    return bool(browser.stored(f"finished/{lesson}"))


def place() -> tuple[contents.Page, str] | None:
    """The lesson and the step that were last on the screen."""
    lesson, _, step = str(browser.stored("place")).partition("/")
    return (contents.PAGES[lesson], step) if lesson in contents.LESSONS else None


def guess(prediction: Prediction) -> str | None:
    """The option chosen; "" if the visitor asked to see the answer without choosing."""
    chosen = browser.stored(f"guess/{prediction.key}")
    return chosen if chosen is None or chosen in prediction.options else ""


def record_guess(prediction: Prediction, chosen: str | None) -> None:
    browser.store(f"guess/{prediction.key}", chosen)
