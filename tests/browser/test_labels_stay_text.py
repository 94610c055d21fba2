import base64

from pages.kit import documents
from tests.browser.harness import download, expect, settle


def test_awkward_labels_stay_text_from_upload_to_printed_report(visit, tmp_path):
    labels = [
        "=1+1",
        "<b>x</b>",
        "$x$",
        "> 50",
        "www.a.example",
        "![a](b)",
        ":red[a]",
        "a--b :smile:",
        "a@b.example",
        "**1.**",
    ]
    rows = [[labels[i % 10], labels[(i + (i % 7 == 0)) % 10]] for i in range(60)]
    (file := tmp_path / "[a](b).csv").write_text(documents.as_csv([["Dr. A", "Dr. B"], *rows]))
    page = visit("your_data")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("region", name="Labels by rater")).to_contain_text("<b>x</b>")
    assert not page.locator("[data-testid=stMain] .preview :is(a, img, b, .katex)").count()
    page.get_by_role("button", name="Show the result").click()
    summary = page.locator("p").filter(has_text="The categories,")
    shown = summary.inner_text().replace("\u2060", "")
    assert [label for label in labels if label not in shown] == []
    assert not summary.locator("a, img, b, .katex").count()
    settle(page).get_by_text("Subjects to discuss").click()
    expect(page.get_by_test_id("stDataFrame").last).to_contain_text("=1+1")
    _, report = download(page, "Report to print")
    page.goto("data:text/html;base64," + base64.b64encode(report).decode())
    expect(page.locator("main")).to_contain_text("<b>x</b>")
    drawn = page.evaluate("[...document.images].map(image => image.naturalWidth > 0)")
    assert drawn
    assert all(drawn)
