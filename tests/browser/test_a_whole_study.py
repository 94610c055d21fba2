"""Your data below the plan, in Chromium."""

import csv

from tests.browser.harness import cell, downloaded_text, expect, metric, settle

WORDS = "Ann,Bob\n" + "low,low\nmedium,high\nhigh,high\nmedium,medium\nlow,medium\n" * 4
# After a title and an empty row, the first subject is in row 4. Every other one is disputed.
CODES = "Coding of 2026\n\nAnn,Bob\n" + "1,1\n1,3\n2,2\n2,1\n3,3\n3,2\n" * 20


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content.encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text(f"Using {name}")).to_be_visible()
    settle(page).get_by_role("button", name="Show the result").click()
    expect(page.get_by_text("Report it")).to_be_visible()
    return settle(page)


def test_the_next_file_inherits_nothing_and_its_disputes_go_by_spreadsheet_row(visit):
    page = upload(visit("your_data?level=90"), "words.csv", WORDS)
    page.get_by_role("radio", name="Quadratic").click()
    expect(metric(page, "quadratic weights")).to_be_visible()
    expect(metric(page, "90% interval")).to_be_visible()
    upload(page, "codes.csv", CODES)
    expect(metric(page, "Cohen's kappa")).to_have_text("0.250")
    expect(metric(page, "95% interval")).to_be_visible()
    assert "?" not in page.url
    paragraph = page.get_by_test_id("stCode").first
    expect(paragraph).to_contain_text("as nominal and had 3 categories (1, 2, 3)")
    expect(paragraph).not_to_contain_text("Coding of")

    page.get_by_text("Subjects to discuss").click()
    expect(page.get_by_text("The raters differ on 60 subjects.")).to_be_visible()
    header, *rows = csv.reader(downloaded_text(page, "for the decision").splitlines())
    assert header == ["Row", "Ann", "Bob", "Majority", "Decision"]
    assert [int(row[0]) for row in rows] == list(range(5, 124, 2))


def test_a_row_of_the_table_opens_in_view_and_the_report_follows_the_choices(visit):
    page = visit("your_data?from=example&example=study")
    table = page.get_by_test_id("stDataFrame").first
    table.scroll_into_view_if_needed()
    table.click(position={"x": 40, "y": 88}, delay=60)  # “Open”, in the second row
    expect(metric(page, "Conger's kappa, linear weights")).to_be_in_viewport()
    settle(page).get_by_role("radio", name="Quadratic").click()
    value = metric(page, "quadratic weights").inner_text()
    expect(cell(page, 1, 2)).to_have_text(value)
    page.get_by_text("Did agreement improve?").click()
    expect(page.get_by_text("Agreement rose on")).to_be_visible()

    tone = list(csv.DictReader(downloaded_text(page, "Table as CSV").splitlines()))[1]
    assert (tone["variable"], f"{float(tone['value']):.3f}") == ("tone", value)
    page.set_content(downloaded_text(page, "Report to print"))
    expect(page.locator("table").first.locator("tr").nth(2)).to_contain_text(value)
    expect(page.locator("main")).to_contain_text("180 in which “round” was not 1 were left out")
    expect(page.locator("main")).to_contain_text("Agreement rose on")
