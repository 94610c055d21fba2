"""Building follows the plan exactly, and accounts for every rating."""

import io
import json
import random
import tracemalloc
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import kappa_core as kc
from kappa_core.reading import Plan
from kappa_core.reading.keywords import PlanKeywords
from tests.reading.exports import saved

TYPED = ["yes", "Yes ", "no", "NO", "maybe", "mabye", "NA", "99", ""]


def random_study(rng):
    """Rows in any order with repeats and gaps, and a plan that uses every way to leave some out."""
    header = ["item", "coder", "round", "size", "tone"]
    rows = [
        [f"s{rng.randrange(12)}", rng.choice("ABC"), rng.choice("112"), *rng.choices(TYPED, k=2)]
        for _ in range(rng.randrange(40, 80))
    ]
    shapes = [
        {"rater": "coder", "ratings": {x: {"variable": x} for x in header[3:]}},
        {"rater": "coder", "ratings": {x: {"subject": x} for x in header[3:]}},
        {"variable": "coder", "ratings": {x: {"rater": x} for x in header[3:]}},
        {"ratings": {x: {"variable": x} for x in header[3:]}},
    ]
    plan = rng.choice(shapes) | {
        "subject": ["item"],
        "where": rng.choice([None, {"round": 1}]),
        "skip_rows": rng.sample(range(2, len(rows) + 2), rng.randrange(4)),
        "repeats": rng.choice(["first", "last"]),
        "merge": {"mabye": "maybe"},
        "missing": [99],
        "categories": ["no", "maybe", "yes"],
    }
    return header, rows, plan


def is_kept(line, its_round, plan):
    return line not in plan["skip_rows"] and (its_round == "1" or not plan["where"])


def by_hand(header, rows, plan):
    """{(variable, subject, rater): label}, a cell at a time."""
    found, turns = {}, Counter()
    for line, row in enumerate(rows, 2):
        cell = dict(zip(header, row))
        if not is_kept(line, cell["round"], plan):
            continue
        turns[cell["item"]] += 1
        for column, roles in plan["ratings"].items():
            label = cell[column].strip().lower().replace("mabye", "maybe")
            variable = roles.get("variable") or cell.get(plan.get("variable"), "Ratings")
            subject = " / ".join(filter(None, [cell["item"], roles.get("subject")]))
            rater = roles.get("rater") or cell.get(plan.get("rater"))
            key = variable, subject, rater or f"Rater {turns[cell['item']]}"
            if label in plan["categories"] and (plan["repeats"] == "last" or key not in found):
                found[key] = label
    return found


@pytest.mark.parametrize("seed", range(60))
def test_the_ratings_in_the_file_are_those_used_and_those_said_to_be_left_out(seed):
    header, rows, plan = random_study(random.Random(seed))
    study = kc.read_study(saved([header, *rows]), **plan)
    used = {
        (name, data.subjects[subject], data.raters[rater]): data.categories[category]
        for name, data in study.items()
        for subject, rater, category in zip(*data.entries)
    }
    assert used == by_hand(header, rows, plan)
    told = Counter({note.kind: note.count for note in study.notes})
    kept = [row for line, row in enumerate(rows, 2) if is_kept(line, row[2], plan)]
    assert len(rows) == len(kept) + told["filtered"] + told["skipped"] + told["not_data"]
    n_cells = sum(bool(cell) for row in kept for cell in row[3:])
    assert n_cells == len(used) + told["missing"] + told["repeated"]
    assert len({tuple(data.subjects) for data in study.values()}) == 1


def test_subjects_without_names_keep_their_rows_and_the_unrated_are_counted():
    study = kc.read_study(b"My study\n\nAnn,Bo\nx,x\n\ny,y\nNA,\nx,y\ny,y\n")
    subjects = study["Ratings"].subjects
    assert (subjects.name, list(subjects)) == ("Row", [4, 6, 8, 9])
    assert "Row 7" in str(next(note for note in study.notes if note.kind == "unrated"))


def test_files_are_joined_by_name():
    ann, bo = b"id,label\n1,x\n2,y\n3,y\n4,x", b"Item,Label\n004,x\n3.0,y\n2,y\n1,x"
    plan = {"subject": ["id", "item"], "ratings": {"label": {}}}
    assert kc.cohen_kappa(kc.read_ratings([ann, bo], **plan)).estimate == 1
    with pytest.raises(kc.KappaError, match="only if you say"):
        kc.read_study([ann, bo], ratings={"label": {}})
    with pytest.raises(kc.KappaError, match="“File 2” has only headings"):
        kc.read_study([ann, b"id,label"])
    with pytest.raises(kc.KappaError, match="“File 3” has no rating of a subject"):
        kc.read_study([ann, ann, b"id,label\n7,x\n8,y\n9,y\n6,x"])


def test_a_code_may_be_missing_in_one_variable_and_real_in_another():
    rows = [[i // 2, "AB"[i % 2], 1 + i // 2 % 3, i // 2 % 10] for i in range(60)]
    rows[0][2:] = 9, 1
    file = saved([["item", "coder", "grade", "score"], *rows])
    with pytest.raises(kc.Ambiguity) as raised:
        kc.read_study(file, layout="long")
    study = kc.read_study(file, layout="long", **next(iter(raised.value.answers.values())))
    assert (study["grade"].categories, 9 in study["score"].categories) == ((1, 2, 3), True)


@pytest.mark.parametrize("keyword", ["keep", "categories"])
def test_labels_that_are_named_stay_apart(keyword):
    file = b"A,B\nAA,AA\nAa,aa\naa,aa\nAa,Aa\nAA,Aa"
    data = kc.read_ratings(file, **{keyword: ["AA", "Aa", "aa"]})
    assert data.table().tolist() == [[1, 1, 0], [0, 1, 1], [0, 0, 1]]
    assert data.scale.ordered == (keyword == "categories")


def test_a_sheet_for_each_rater_and_a_rating_merged_across_two():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Both"], ["id", "A", "B"], [1, "x", "x"], [2, "y"], [3, "x", "y"], [4, "y", "y"]]:
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("B4:C4")
    for name, labels in {"Ann": "xyxy", "Bo": "xyyy"}.items():
        sheet = book.create_sheet(name)
        for row in [("id", "label"), *enumerate(labels)]:
            sheet.append(row)
    book.save(file)
    merged, joined = (kc.read_ratings(file, sheet=x) for x in ("Sheet", ["Ann", "Bo"]))
    assert merged.rows.tolist() == joined.rows.tolist() == [[0, 0], [1, 1], [0, 1], [1, 1]]
    assert joined.raters == ("Ann", "Bo")


def test_spss_gives_its_value_labels_in_the_order_of_their_codes(tmp_path):
    frame = pd.DataFrame({"r1": [1, 2, 3, 9, 1, 2], "r2": [1, 2, 3, 3, 2, 2]}, dtype=float)
    labels = {name: {1: "zig", 2: "alp", 3: "mid", 9: "no answer"} for name in frame}
    path = tmp_path / "ratings.sav"
    pyreadstat.write_sav(frame, path, variable_value_labels=labels, missing_ranges={"r1": [9]})
    data = kc.read_ratings(path)
    assert (data.categories, data.scale.ordered) == (("zig", "alp", "mid"), True)
    assert data.rows[3].tolist() == [kc.MISSING, 2]


def test_json_keeps_its_texts_as_typed():
    names = ["1.1", "1.10", "2031-05-01"]
    records = [{"item": x, "rater": r, "label": i % 2} for i, x in enumerate(names) for r in "ab"]
    assert list(kc.read_ratings(json.dumps(records).encode()).subjects) == names


@pytest.mark.parametrize(("encoding", "words"), [("cp1251", "да нет"), ("cp932", "はい いいえ")])
def test_another_alphabet_is_asked_for_and_never_garbled(encoding, words):
    yes, no = words.split()
    file = f"A,B\n{yes},{yes}\n{no},{no}\n{yes},{no}\n{no},{no}".encode(encoding)
    with pytest.raises(kc.Ambiguity) as raised:
        kc.read_ratings(file)
    assert {"encoding": encoding} in raised.value.answers.values()
    assert set(kc.read_ratings(file, encoding=encoding).categories) == {yes, no}


def test_memory_follows_the_ratings_and_not_subjects_times_raters():
    items, rng = np.repeat(np.arange(20_000), 2), np.random.default_rng(0)
    raters = (items + np.tile([0, 7], 20_000)) % 5000
    frame = pd.DataFrame({"item": items, "rater": raters, "label": rng.integers(0, 3, len(items))})
    file = frame.to_csv(index=False).encode()
    tracemalloc.start()
    try:
        assert kc.read_ratings(file).n_raters == 5000
        assert tracemalloc.get_traced_memory()[1] < 20_000 * 5000 / 5
    finally:
        tracemalloc.stop()


def test_the_typed_keywords_are_the_fields_of_a_plan():
    assert PlanKeywords.__annotations__.keys() == Plan.__annotations__.keys()
