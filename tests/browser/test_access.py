"""Every page and every step: on a projector in light, and on a phone in dark."""

import pytest

from pages.course import contents
from tests.browser.harness import DESKTOP, PHONE, ROOT, expect, settle, walk

AXE = ROOT / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async part => {
  const options = { resultTypes: ["violations"], preload: false, selectors: false }
  return (await axe.run(part, options)).violations
}"""
OVERFLOW = "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"
SEVEN = "_".join("-".join(str(max(24 - 9 * abs(i - j), 1)) for j in range(7)) for i in range(7))
LIKERT = "Strongly+disagree Disagree Somewhat+disagree Neutral Somewhat+agree Agree Strongly+agree"


def overflow(page):
    return page.get_by_test_id("stMain").evaluate(OVERFLOW)


def serious_faults(page, part):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate(VIOLATIONS, part)
    return [
        (violation["id"], node["html"][:150], node["failureSummary"][:200])
        for violation in found
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]


@pytest.fixture
def site(server):
    """The network changes nothing of how a page looks."""
    return server.url


@pytest.fixture(autouse=True)
def axe(require):
    require(AXE.exists(), "axe-core: run `npm install --no-save --prefix . axe-core@4`")


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_no_other_page_has_a_sideways_scroll_or_a_serious_fault(visit, viewport, scheme):
    page, faults = visit("your_data?from=example", viewport, color_scheme=scheme), []
    for other in [*contents.TOOLS, contents.HOME]:
        label = "Kappa Lab" if other is contents.HOME else other.title
        link = page.get_by_test_id("stSidebar").locator("a").filter(has_text=label)
        link.dispatch_event("click")  # on a phone the menu is closed
        expect(page).to_have_title(f"{other.title} · Kappa Lab")
        assert not overflow(settle(page))[0], other.slug
        faults += [(other.slug, *fault) for fault in serious_faults(page, "html")]
    assert faults == []


def test_page_down_walks_the_whole_course_and_every_step_fits_the_projector(visit):
    page, faults = visit("chance?present=true"), []
    for slug in contents.LESSONS:
        assert f"/{slug}" in page.url
        faults += [(title, size) for title in walk(page) if any(size := overflow(page))]
    assert faults == []
    assert "/your_data" in page.url


@pytest.mark.parametrize(
    "lessons",
    [["chance"], pytest.param([*contents.LESSONS][1:], marks=pytest.mark.exhaustive)],
    ids=["first", "others"],
)
@pytest.mark.parametrize(
    ("query", "viewport", "scheme"),
    [("?present=true", DESKTOP, "light"), ("", PHONE, "dark")],
    ids=["projector", "phone"],
)
def test_no_step_has_a_sideways_scroll_or_a_serious_fault(visit, lessons, query, viewport, scheme):
    page, faults = visit(f"{lessons[0]}{query}", viewport, color_scheme=scheme), []
    for slug in lessons:
        assert f"/{slug}" in page.url
        for title in walk(page):
            assert not overflow(page)[0], title
            faults += [(title, *fault) for fault in serious_faults(page, "[data-testid=stMain]")]
    assert faults == []


def test_the_largest_example_fits_the_projector_too(visit):
    names = LIKERT.replace(" ", "%09")
    address = f"chance?table={SEVEN}&names={names}&weights=quadratic&step=2&present=true"
    page, faults = visit(address), []
    for slug in ("chance", "weights", "correlation"):
        if slug == "correlation":
            page.goto(page.url.partition("/paradoxes")[0] + "/" + address.replace("chance", slug))
        faults += [(title, size) for title in walk(page) if any(size := overflow(page))]
    assert faults == []
