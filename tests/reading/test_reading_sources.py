"""Files, workbooks, limits and arbitrary bytes."""

import contextlib
import io
import random
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from kappa_core import KappaError
from kappa_core.reading import LAYOUTS, MAX_BYTES, Ambiguity, read_ratings, read_study

ROWS = [["id", "A", "B"], [101, 1, 1], [102, 2, 2], [103, 2, 1], [104, 1, 1]]
TEXT = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
CODES = [[0, 0], [1, 1], [1, 0], [0, 0]]
RATERS = b"".join(b"%d,r%d,%d\n" % (i % 50, i // 2, i % 3) for i in range(10_002))
SAMPLES = sorted((Path(__file__).parent / "inputs").glob("*-*.csv"))


def workbook(engine="openpyxl", **sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine=engine) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return file.getvalue()


def old_workbook():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for (row, column), value in np.ndenumerate(np.array(ROWS, object)):
        sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


def rewritten(archive, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(file, "w", 8) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def test_every_kind_of_source_reads_alike_and_twice(tmp_path):
    path = tmp_path / "ratings"
    path.write_text(TEXT)
    texts = [path, str(path), TEXT.encode(), io.BytesIO(TEXT.encode()), io.StringIO(TEXT)]
    books = [workbook(Data=ROWS), workbook("odf", Data=ROWS), io.BytesIO(old_workbook())]
    for source in (texts + books) * 2:
        data = read_ratings(source)
        assert (data.rows.tolist(), data.subjects[0]) == (CODES, "101")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive(encoding):
    text = "A;B\ntrès;très\nmäßig;très\nmäßig;mäßig\n"
    assert read_ratings(text.encode(encoding)).categories == ("mäßig", "très")


def test_only_several_sheets_of_data_are_a_question():
    (note,) = read_study(workbook(About=[["Our study"], ["By us"]], Data=ROWS)).notes
    assert note.names == ("About",)
    two = workbook(Pilot=ROWS[:4], Main=ROWS)
    with pytest.raises(Ambiguity) as raised:
        read_ratings(two)
    together, main, pilot = raised.value.answers.values()
    assert [x["sheet"] for x in (together, main, pilot)] == [["Pilot", "Main"], ["Main"], ["Pilot"]]
    assert read_ratings(two, **main).rows.tolist() == CODES


@pytest.mark.parametrize(
    ("source", "keywords", "message"),
    [
        ("no such file.csv", {}, "cannot be opened"),
        (b"", {}, "empty"),
        (b"A\n1\n2\n", {}, "single column"),
        (b"id,A,B\n", {}, "no ratings"),
        (b'A,B\n1,"2\n1,1\n', {}, "quotation mark"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
        (TEXT.encode(), {"layout": "tall"}, "layout must be"),
        (TEXT.encode(), {"columns": ["A", "Z"]}, "no column"),
    ],
)
def test_refusals_name_the_cause(source, keywords, message):
    with pytest.raises(KappaError, match=message):
        read_ratings(source, **keywords)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"1" * (MAX_BYTES + 1), "20 MB"),
        (lambda: b"1,2\n" * 5000 + b"," * 100_000, "cells"),
        (lambda: b"A,B,C,D,E,F,G,H,I,J\n" + b"1,1,1,1,1,1,1,1,1,1\n" * 200_001, "000 ratings"),
        (lambda: b"item,rater,label\n" + RATERS, "5,000 raters"),
        (lambda: b"A,B\n" + b"".join(b"w%d,w%d\n" % (i, i) for i in range(101)) * 3, "100"),
    ],
)
def test_text_past_a_limit_is_refused(make, message):
    with pytest.raises(KappaError, match=message):
        read_ratings(make())


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused():
    book, far = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far)
    row, cell = b"<table:table-row", b"<table:table-cell"
    repeated = rewritten(
        workbook("odf", Data=ROWS), row, row + b' table:number-rows-repeated="200000"'
    )
    repeated = rewritten(repeated, cell, cell + b' table:number-columns-repeated="30"')
    for source in far.getvalue(), repeated:
        with pytest.raises(KappaError, match="too large"):
            read_ratings(source)


def test_a_large_study_reads_the_same_wide_and_long():
    wide = pd.DataFrame(np.random.default_rng(0).integers(1, 5, (20_000, 10))).add_prefix("r")
    long = wide.rename_axis("item").reset_index().melt("item", var_name="rater")
    for text in wide.to_csv(), long.to_csv(index=False):
        assert (read_ratings(text.encode()).rows + 1 == wide.to_numpy()).all()


def mutated(rng):
    pieces = [b",", b"\n", b'"', b";", b"\0", b"\xff", b"NA", b"Total", b"1e+99", b"-1", b"0", b""]
    content = bytearray(rng.choice(SAMPLES).read_bytes()[: rng.choice([12, 30, 80, 1000])])
    for _ in range(rng.randrange(8)):
        at = rng.randrange(len(content) + 1)
        content[at : at + rng.randrange(6)] = rng.choice([*pieces, rng.randbytes(2)])
    return bytes(content)


def test_any_bytes_give_a_result_or_a_kappa_error_and_questions_end():
    rng, results = random.Random(0), 0
    for _ in range(600):
        content = mutated(rng)
        keywords = {"layout": rng.choice([None, None, *LAYOUTS])}
        keywords["header"] = rng.choice([None, None, True, False])
        asked = []
        with contextlib.suppress(KappaError):
            while True:
                try:
                    results += read_ratings(content, **keywords).n_subjects > 0
                    break
                except Ambiguity as doubt:
                    assert len(asked) < 4, (
                        content
                    )  # the alphabet, the layout, the variable, the labels
                    asked.append(dict(keywords))
                    keywords.update(rng.choice(list(doubt.answers.values())))
    assert results > 100


def test_a_cut_off_workbook_is_refused():
    for content in workbook(Data=ROWS), old_workbook():
        with pytest.raises(KappaError, match="workbook"):
            read_ratings(content[:900])


def test_a_thousand_raters_in_columns_are_read():
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 4, (1100, 1000))).add_prefix("Rater ")
    content = frame.assign(age=frame.index % 50 + 20).to_csv(index=False).encode()
    assert read_ratings(content, layout="wide").n_raters == 1000
    with pytest.raises(Ambiguity, match="laid out"):
        read_ratings(content.replace(b"Rater", b"Person"))
