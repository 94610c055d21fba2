"""The server's memory, with its worker's, while Your data refuses files made to exhaust it."""

import io
import struct
import tempfile
import threading
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import psutil
import pyreadstat

from pages.study.upload import MOST_BYTES
from tests.browser import harness


def filled(head, row):
    """As many rows as a file may hold. `row` makes one from its number."""
    content = bytearray(head)
    for line in map(row, range(MOST_BYTES)):
        if len(content) + len(line) > MOST_BYTES:
            break
        content += line
    return bytes(content)


def cased(number):
    return bytes(letter - 32 * (number >> i & 1) for i, letter in enumerate(b"abcdefghijkl"))


def workbook(cells, sheet_data=None):
    book, file, rewritten = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for cell in cells:
        book.active[cell] = 1
    book.save(file)
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(rewritten, "w", 8) as target:
        for name in source.namelist():
            part = source.read(name)
            target.writestr(
                name, part.replace(b"</sheetData>", (sheet_data or b"") + b"</sheetData>")
            )
    return rewritten.getvalue()


def spss(n_rows, claimed_rows=None):
    with tempfile.TemporaryDirectory() as folder:
        frame = pd.DataFrame(np.ones((n_rows, 100))).add_prefix("r")
        pyreadstat.write_sav(frame, path := Path(folder) / "a.zsav", compress=True)
        content = path.read_bytes()
    return content[:80] + struct.pack("<i", claimed_rows or n_rows) + content[84:]


HOSTILE = {
    "one-row.csv": lambda: filled(b"", lambda i: b"ab," * 1000),
    "one-row-of-many-lines.csv": lambda: filled(b"a,b\n" * 300, lambda i: b"ab," * 999 + b'"\n",'),
    "all-different.csv": lambda: filled(b"", lambda i: b"%x,g%x,h%x\n" % (i, i, i)),
    "million-names.csv": lambda: filled(b"a,b\n", lambda i: b"g%08x,h%08x\n" % (i // 2, i // 2)),
    "many-ratings.csv": lambda: b"1,2,1,2,1,1,2,2\n" * 999_000,
    "many-markers.csv": lambda: b"Rater 1,Rater 2,Rater 3,Rater 4\n" + b".,.,.,.\n" * 1_990_000,
    "many-columns.csv": lambda: (
        b"".join(b"c%d," % i for i in range(199_000)) + (b"\n" + b"1,2," * 99_000) * 38
    ),
    "many-raters.csv": lambda: filled(
        b"item,rater,label,a,b\n",
        lambda i: b"%x,r%x,%d,%d,1\n" % (i % 999, i % 900_001, i % 3, i % 7),
    ),
    "emoji.csv": lambda: filled("😀,b\n".encode(), lambda i: b"%01000d,%01000x\n" % (i, i)),
    "many-labels.csv": lambda: filled(
        b"item,rater,label\n", lambda i: b"%x,%d,%d\n" % (i // 2, i % 2, i % 101)
    ),
    "many-repeats.csv": lambda: filled(
        b"item,rater,a,b\n", lambda i: b"%x,%d,%d,%d\n" % (i // 3, i % 2, i % 7, i % 5)
    ),
    "many-spellings.csv": lambda: filled(
        b"Rater 1,Rater 2\n", lambda i: b"%s,%s\n" % (cased(i % 4096), cased(i % 4096))
    ),
    "far-cell.xlsx": lambda: workbook(["A1", "Z700000"]),
    "farthest-cell.xlsx": lambda: workbook(["A1", "XFD1048576"]),
    "many-cells.xlsx": lambda: workbook(
        [], (b"<row>" + b"<c><v>1</v></c>" * 20 + b"</row>") * 390_000
    ),
    "long-texts.xlsx": lambda: workbook(
        [], (b'<row><c t="inlineStr"><is><t>' + b"x" * 30_000 + b"</t></is></c></row>") * 15_000
    ),
    "many-cells.sav": lambda: spss(200_000),
    "false-length.sav": lambda: spss(10, 2**31 - 1),
    "a-key-each.jsonl": lambda: filled(b"", lambda i: b'{"k%d":1}\n' % i),
    "empty-lists.jsonl": lambda: filled(b"", lambda i: b'{"a":[' + b"[]," * 999 + b"[]]}\n"),
}


def peak_while(process, action):
    """The most that a process and its children hold at once, in MB."""
    peak, done = 0, threading.Event()

    def watch():
        nonlocal peak
        while not done.wait(0.004):
            try:
                family = [process, *process.children()]
                # A child that has not yet started its own program still shares its parent's pages.
                held = [
                    p.memory_info().rss
                    for p in family
                    if p is process or p.cmdline() != process.cmdline()
                ]
                peak = max(peak, sum(held))
            except psutil.Error:
                continue

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        action()
    finally:
        done.set()
        watcher.join()
    return peak / 1e6


def run():
    """One server takes them all in turn, after it has shown a result. The workers come last."""
    with (
        harness.Server() as server,
        harness.chromium() as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        page, process = browser.new_page(), psutil.Process(server.process.pid)
        page.goto(f"{server.url}/your_data?from=example&example=study")
        harness.settle(page).get_by_role("radio", name="Upload a file").click()
        print(f"Before: {process.memory_info().rss / 1e6:.0f} MB")
        for name, make in HOSTILE.items():
            (file := Path(folder) / name).write_bytes(make())

            def drop(file=file):
                harness.settle(page).locator("input[type=file]").set_input_files(file)
                page.get_by_text(f"Using {file.name}").wait_for(timeout=120_000)
                page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)

            peak = peak_while(process, drop)
            said = page.locator(
                "[data-testid=stAlert], [class*=st-key-form-foot]"
            ).first.inner_text()
            after = process.memory_info().rss / 1e6
            print(
                f"{name:26}{peak:4.0f} MB, then {after:3.0f}  "
                f"{max(said.splitlines(), key=len)[:70]}",
                flush=True,
            )
