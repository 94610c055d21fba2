import re

import pytest

from tests.pages.driver import ROOT, forward, hides_an_answer, pictured, returning, text

LINES = (ROOT / "docs/teaching.md").read_text(encoding="utf-8").splitlines()
LINKS = [(link[1], line) for line in LINES if (link := re.search(r"\]\((http[^)]+)\)", line))]
REHEARSED = {
    "example/pair-table": "90-5_5-0",
    "example/pair-weights": "swap",
    "example/yes-no-table": "1-2_3-4",
    "example/counts-counts": "3-0_2-1_0-3",
    "example/judges-ratings": "a-a_b-b_c-b",
    "example/judges-weights": "linear",
}


@pytest.mark.parametrize(
    ("link", "line"), LINKS, ids=[link.rpartition("/")[2] for link, _ in LINKS]
)
def test_each_link_opens_the_state_that_the_plan_describes(link, line):
    app = returning(link, REHEARSED)
    assert not app.warning
    if hides_an_answer(app):
        forward(app)
    shown = text(app) + pictured(app)
    assert [figure for figure in re.findall(r"\*\*(.+?)\*\*", line) if figure not in shown] == []
