"""Every page and every step: on a projector and a laptop in light, and on a phone in dark."""

import re

import pytest

from pages.course import contents
from tests.browser.harness import DESKTOP, PHONE, ROOT, button, expect, press, settle, walk

AXE = ROOT / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async part => {
  const options = { resultTypes: ["violations"], preload: false, selectors: false }
  return (await axe.run(part, options)).violations
}"""
OVERFLOW = "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"
LAPTOPS_WINDOW = {"width": 1366, "height": 650}
# Whatever of these is cut off or out of the window, and any picture that has been squeezed.
OUT_OF_VIEW = """keys => keys.filter(key => {
  const part = document.querySelector(`.st-key-${key}`)
  if (!part) return !document.querySelector("[class*=st-key-guess]") // a prediction has no result
  const box = part.getBoundingClientRect()
  const pictures = [...part.querySelectorAll(".stElementContainer[height='100%']")]
  return box.top < 0 || box.bottom > innerHeight || box.right > innerWidth
    || part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1
    || pictures.some(picture => picture.clientHeight < 150)
})"""
SEVEN = "_".join("-".join(str(max(24 - 9 * abs(i - j), 1)) for j in range(7)) for i in range(7))
LIKERT = "Strongly+disagree Disagree Somewhat+disagree Neutral Somewhat+agree Agree Strongly+agree"


def overflow(page):
    return page.get_by_test_id("stMain").evaluate(OVERFLOW)


def out_of_view(page):
    scrolls = ["the page"] * any(overflow(page))
    return scrolls + page.evaluate(OUT_OF_VIEW, ["stage", "meaning", "forward"])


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
    for other in [*contents.TOOLS, contents.BUILDER, contents.HOME]:
        label = "Kappa Lab" if other is contents.HOME else other.title
        link = page.get_by_test_id("stSidebar").locator("a").filter(has_text=label)
        link.dispatch_event("click")  # on a phone the menu is closed
        expect(page).to_have_title(f"{other.title} · Kappa Lab")
        assert not overflow(settle(page))[0], other.slug
        faults += [(other.slug, *fault) for fault in serious_faults(page, "html")]
    assert faults == []


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_nor_has_either_script_of_your_data(visit, viewport, scheme):
    page = visit("your_data?from=example", viewport, color_scheme=scheme)
    page.get_by_text("Check it in R or Python").click()
    for language in "R", "Python":
        page.get_by_role("tab", name=language, exact=True).click()
        expect(page.get_by_role("tabpanel", name=language)).to_contain_text("It should print")
        assert not overflow(settle(page))[0]
        assert serious_faults(page, "[data-testid=stTabs]") == []


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_nor_has_the_form(visit, viewport, scheme):
    page = visit("your_data", viewport, color_scheme=scheme)
    page.locator("input[type=file]").set_input_files(ROOT / "tests/reading/studies/typing_slip.csv")
    for panel in "Headings, rows to leave out", "Merge labels":
        page.get_by_text(panel).dispatch_event("click")
        settle(page)
    expect(page.get_by_text("Count this label")).to_be_visible()
    assert not overflow(settle(page))[0]
    assert serious_faults(page, "[data-testid=stMain]") == []
    button(page, "Read “doubtfull”").dispatch_event("click")
    expect(button(page, "Show the result")).to_be_enabled()
    assert serious_faults(settle(page), "[class*=st-key-accept-]") == []


on_both_screens = pytest.mark.parametrize(
    ("present", "viewport"),
    [("true", DESKTOP), ("false", LAPTOPS_WINDOW)],
    ids=["projector", "laptop"],
)


@on_both_screens
def test_page_down_walks_the_whole_course_with_stage_result_and_next_in_view(
    visit, present, viewport
):
    page, faults = visit(f"chance?present={present}", viewport), []
    for slug in contents.LESSONS:
        assert f"/{slug}" in page.url
        faults += [(title, lost) for title in walk(page) if (lost := out_of_view(page))]
    assert faults == []
    assert "/your_data" in page.url


@pytest.mark.exhaustive
@on_both_screens
@pytest.mark.parametrize("name", ["class90", "cohen", "haley", "mielke"])
def test_so_are_they_with_a_routes_questions_and_formulas(visit, name, present, viewport):
    page, faults = visit(f"route?name={name}&present={present}", viewport), []
    while True:
        faults += [(title, lost) for title in walk(page) if (lost := out_of_view(page))]
        if "/rate_together" not in page.url:
            break
        press(button(page, "Back to: A 90-minute class"))
        expect(page).to_have_url(re.compile("/route"))
    assert faults == []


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
            assert not page.evaluate(OUT_OF_VIEW, ["forward"]), title
            faults += [(title, *fault) for fault in serious_faults(page, "[data-testid=stMain]")]
    assert faults == []


def test_the_largest_example_fits_the_projector_too(visit):
    names = LIKERT.replace(" ", "%09")
    address = f"chance?table={SEVEN}&names={names}&weights=quadratic&step=2&present=true"
    page, faults = visit(address), []
    for slug in ("chance", "weights", "correlation"):
        if slug == "correlation":
            page.goto(page.url.partition("/paradoxes")[0] + "/" + address.replace("chance", slug))
        faults += [(title, lost) for title in walk(page) if (lost := out_of_view(page))]
    assert faults == []


@pytest.mark.parametrize("view", ["edit", "sheet"])
def test_a_lectures_builder_and_run_sheet_fit_a_phone_and_have_no_serious_fault(visit, view):
    page = visit(
        f"route?steps=chance.guessing-fleiss.kappa&view={view}", PHONE, color_scheme="dark"
    )
    expect(button(page, "Print")).to_be_visible()
    assert not overflow(settle(page))[0]
    assert serious_faults(page, "[data-testid=stMain]") == []
