"""Streamlit's private names and selectors, taken away one at a time."""

import asyncio
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pages.study import privacy
from tests.benchmarks.student import arrive
from tests.browser import editing, harness
from tests.browser.harness import PHONE, ROOT, button, expect, meaning, press

FOR_PRIVACY = [
    *("get_script_run_ctx", "scriptrunner", "get_instance", "session_id", "uploaded_file_mgr"),
    *("remove_file", "_get_async_objs", "eventloop", "is_active_session", "close_session"),
    *("_session_mgr", "get_session_info", "session", "_session_state", "_fragment_storage"),
    *("_client_state", "_browser_queue"),
]
OTHERS = ["script_requests", "_state", "_rerun_data", "fragment_id_queue", "fragment_storage"]
# Makes a selector of Streamlit's match nothing, when one of our own scripts uses it.
WITHOUT_SELECTORS = """
for (const [owner, name] of [[Document, "querySelector"], [Element, "closest"]]) {
  const find = owner.prototype[name]
  owner.prototype[name] = function (selector) {
    const ours = new Error().stack.split("\\n")[2].includes("st-bidi-")
    return ours && /data-test|aria-/.test(selector) ? null : find.call(this, selector)
  }
}"""


async def paste_and_go_on(server):
    """Returns the page's words about privacy. Any traceback raises."""
    async with arrive(server, "your_data?from=paste") as student:
        words = " ".join(markdown.body for markdown, _ in student.find("markdown"))
        box, fragment = student.find("text_area")[0]
        await student.run(fragment, id=box.id, string_value="Ann,Bo\na,a\nb,b\na,b\nb,b")
        accept, fragment = next(x for x in student.find("button") if "Show the" in x[0].label)
        await student.run(fragment, id=accept.id, trigger_value=True)
        assert "0.500" in [figure.body for figure, _ in student.find("metric")]
        student.page, student.page_hash, student.query = "permutation", "", ""
        await student.run()
        assert student.find("vega_lite_chart")
    return words


def test_without_any_private_name_the_pages_work_and_promise_only_what_they_can(tmp_path):
    source = (ROOT / "pages/kit/internals.py").read_text(encoding="utf-8")
    assert set(re.findall(r"\.(_[a-z]\w+)", source)) <= {*FOR_PRIVACY, *OTHERS}
    launcher, moved = Path(__file__).parent / "apps/moved_name.py", tmp_path / "moved"
    command = [sys.executable, launcher, moved, "run", ROOT / "streamlit_app.py"]
    with harness.Server(command, PYTHONPATH=str(ROOT)) as server, ThreadPoolExecutor() as pool:
        for name in ["nothing_of_ours", *FOR_PRIVACY, *OTHERS]:
            moved.write_text(rf"(?:(?<=\.)|(?<=import )){name}")
            words = pool.submit(asyncio.run, paste_and_go_on(server)).result()
            assert (privacy.NOT_ERASED if name in FOR_PRIVACY else privacy.ERASED) in words, name


def test_without_streamlits_selectors_a_lesson_still_works_and_is_stored(visit):
    page = visit("chance?step=kappa", PHONE, has_touch=True, script=WITHOUT_SELECTORS)
    editing.type_in(page, 0, 0, 50)
    expect(meaning(page)).to_contain_text("0.420")
    press(button(page, "Next step"))
    expect(page.get_by_role("heading", name="Your turn")).to_be_attached()
    page.keyboard.press("PageUp")
    expect(meaning(page)).to_contain_text("0.420")
    harness.open_from_menu(page, "2. Weights")
    expect(page).to_have_url(re.compile(r"weights\?table=50"))
    assert harness.stored(page)["example/pair-table"].startswith("50")
