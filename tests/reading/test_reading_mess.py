"""Mess that must not change the result, and doubts that must become a question."""

import pickle

import pytest

from kappa_core import KappaError
from kappa_core.reading import Ambiguity, read_ratings, read_study

NUMBERS = [(1, 1), (2, 2), (3, 2), (3, 3), (1, 2), (2, 2), (1, 1), (3, 3), (2, 3), (1, 1)]
WORDS = [tuple(["poor", "average", "good"][x - 1] for x in pair) for pair in NUMBERS]
TABLE = [[11, 2], [3, 9]]


def file(text):
    return text.replace(" / ", "\n").encode()


def sheet(header, row, pairs=NUMBERS, below=""):
    """`row` places the ratings {a} and {b}, a running {i}, an {odd} of 1 or 2, and an {age}."""
    rows = [
        row.format(a=a, b=b, i=i, odd=1 + i % 2, age=20 + i * 7 % 31, sex="MF"[i % 2])
        for i, (a, b) in enumerate(pairs, 1)
    ]
    return file(" / ".join([header, *rows, below]))


def labels(data):
    return [tuple(data.categories[x] if x >= 0 else None for x in row) for row in data.rows]


def question(source, **keywords):
    with pytest.raises(Ambiguity) as raised:
        read_ratings(source, **keywords)
    return raised.value


def answered(source, choice=0):
    return read_ratings(source, **list(question(source).answers.values())[choice])


@pytest.mark.parametrize("pairs", [NUMBERS, WORDS], ids=["numbers", "words"])
@pytest.mark.parametrize(
    ("header", "row", "below"),
    [
        ("", "{a},{b}", ""),
        ("", "s{i},{a},{b}", ""),
        ("", "{i},{a},{b}", ""),
        ("A title", "s{i},{a},{b}", ""),
        ("Ann,Bo", "{a},{b}", ""),
        ("id,1,2", "s{i},{a},{b}", ""),
        ("id,Score,Score", "s{i},{a},{b}", ""),
        ('"","Ann","Bo"', '"{i}",{a},{b}', ""),
        ("Ann Bo", "{i} {a} {b}", ""),
        (",patient,Rater 1,Rater 2", "{i},10{i},{a},{b}", ""),
        ("Film,Ann,Bo", "{age},{a},{b}", ""),
        ("id,age,sex,Dr Lee,Dr Kim", "{i},{age},{sex},{a},{b}", ""),
        ("id,R1,R2,smoker", "{i},{a},{b},{sex}", ""),
        ("id,coder_a,coder_b,what was said", "{i},{a},{b},some words {age}", ""),
        ("Timestamp,Rater 1,Rater 2", "2024-01-01 10:{age},{a},{b}", ""),
        ("id,Time 1,Time 2", "{i},{a},{b}", ""),
        ("id,patient,doctor", "{i},{a},{b}", ""),
        (",Raters, / id,Ann,Bo", "{i},{a},{b}", ""),
        ("id,Ann,Bo", "{i},{a},{b}", " / Agreement,70% / Kappa,0.55"),
        ("id,Ann,Bo", "{i},{a},{b}", "11,NA, / 12,-,n/a / 13"),
        ("id,Ann,Bo", "{i},{a},{b}", "id,Ann,Bo"),
        ("id,Ann,Bo", "{i},{a},{b}", "11,\\N,\\N"),
    ],
)
def test_mess_around_two_raters_changes_nothing(header, row, below, pairs):
    assert labels(read_ratings(sheet(header, row, pairs, below))) == pairs


def test_a_total_needs_both_the_name_and_the_arithmetic():
    verified = sheet("id,A,B", "{i},{a},{b}", below="Total,19,20")
    assert labels(read_ratings(verified)) == NUMBERS
    wrong = sheet("id,A,B", "{i},{a},{b}", below="Total,3,2")
    assert labels(answered(wrong, 1)) == [*NUMBERS, (3, 2)]
    assert labels(answered(sheet("A,B", "{a},{b}", below="19,20"))) == NUMBERS


@pytest.mark.parametrize(
    ("header", "row", "below"),
    [
        ("id,Rater 1,Rater 2,floor", "{i},{a},{b},{odd}", ""),
        ("Ann,Bo,Film", "{a},{b},{i}", ""),
        ("id,Ann,Bo,smoker", "{i},{a},{b},{sex}", ""),
        ("id,A,B", "{i},{a},{b}", "Subtotal,4,4 / 11,,"),
        ("id,Ann,Bo,gold", "{i},{a},{b},{a}", ""),
        ("id,A,B", "{i},{a},{b}", ",1.9,2.1"),
        ("id,A,B", "{i},{a},{b}", "1,3,3"),
        ("Film,1,2", "{i},{a},{b}", ""),
        ("id,Ann,Bo", "s{i},{a},{b}", "M,2,2 / SD,1,1"),
        ("id,Ann,Bo", "{i},{a},{b}", "Min,1,1 / Max,3,3"),
        ("Ann,Bo", "{a},{b}", "* Rated in May, by two of us"),
        ("id,A,B", "{i},{a},{b}", "Modus,1,2"),
        ("id,A,B", "{i},{a},{b}", "Total,19,20 / Mean,1.9,2 / N,10,10"),
        ("id,Ann,Bo,Consensus", "{i},{a},{b},{a}", ""),
        ("id,Dr Lee,Dr Kim,Ward", "{i},{a},{b},{b}", ""),
    ],
)
def test_a_doubt_is_one_question(header, row, below):
    assert labels(answered(sheet(header, row, below=below))) == NUMBERS


@pytest.mark.parametrize("third", ["2", "{b}"])
@pytest.mark.parametrize("names", ["R1,R2,R3", "Rater 1,Rater 2,Dr Lee"])
def test_a_rater_who_uses_few_categories_stays(names, third):
    assert read_ratings(sheet(f"id,{names}", "{i},{a},{b}," + third)).n_raters == 3


def test_a_rater_with_other_labels_is_a_question():
    initials = [(a, b[0].upper()) for a, b in WORDS]
    assert labels(answered(sheet("id,R1,R2", "{i},{a},{b}", initials))) == WORDS


@pytest.mark.parametrize("stray", ["99", "9", "-1", "-999", "33", "?", "see note"])
def test_a_stray_entry_is_missing_or_real_as_answered(stray):
    source = sheet("id,A,B", "{i},{a},{b}", below=f"99,1,{stray}")
    assert labels(answered(source, 0)) == [*NUMBERS, (1, None)]
    assert str(labels(answered(source, 1))[-1][1]) == stray


def test_answers_accumulate_and_the_error_names_them():
    source = sheet("id,A,B", "{i},{a},{b}", below="11,1,98 / 12,99,2")
    doubt = pickle.loads(pickle.dumps(question(source, missing=["98"])))
    assert "missing={'Ratings': ['98', '99']}" in str(doubt)
    assert read_ratings(source, categories=[1, 2, 3, 98, 99]).n_subjects == 12


def test_keeping_a_word_claims_no_order():
    data = read_ratings(sheet("id,A,B", "{i},{a},{b}", WORDS, "11,NA,good"), keep=["NA"])
    assert "NA" in data.categories
    assert not data.scale.ordered


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("A;B / 1,5;1,5 / 2;2,0 / 2;1,5 / 2;2", (1.5, 2)),
        ("A,B / -1,-1 / 0,−1 / 1,1 / 0,0", (-1, 0, 1)),
        ("id,Ann,Bo / 1,low,Low / 2,high,medium / 3,medium,NA", ("low", "medium", "high")),
        ("yes,no / yes,yes / no,no / yes, / no,no", ("no", "yes")),
        ("R1,R2 / 1,TRUE / 0,FALSE / 1,FALSE / 1,TRUE / 0,FALSE", (0, 1)),
        ("A,B / 0,0 / 1+,2+ / 2+,2+ / 1+,1+ / 0,1+", (0, "1+", "2+")),
        ("A,B / +,+ / -,- / -,+ / +,+", ("-", "+")),
        ("A,B / None,None / NA,Mild / Mild,mild. / None,Mild", ("None", "Mild")),
        ("A,B / =1+1,=1+1 / <b>,<b> / <b>,=1+1", ("<b>", "=1+1")),
    ],
)
def test_labels(text, categories):
    assert read_ratings(file(text)).categories == categories


def test_a_rating_outside_the_declared_scale_is_named():
    with pytest.raises(KappaError, match="“3”"):
        read_ratings(sheet("A,B", "{a},{b}"), categories=[1, 2])


@pytest.mark.parametrize("row", ["{i},{age}.{a},{age}.{b}", "{i},1{age},1{i}{b}"])
@pytest.mark.parametrize("header", ["id,A,B", "id,Ann,Bo"])
def test_measurements_are_told_that_kappa_is_the_wrong_tool(header, row):
    with pytest.raises(KappaError, match="wrong tool"):
        read_ratings(sheet(header, row), layout="wide")


@pytest.mark.parametrize(
    "text",
    [
        ",yes,no / yes,11,2 / no,3,9",
        ",no,yes / yes,2,11 / no,9,3",
        ",,Bo, / ,,yes,no / Ann,yes,11,2 / ,no,3,9",
        ",,Bo,,Total / ,,yes,no, / Ann,yes,11,2,13 / ,no,3,9,12 / Total,,14,11,25",
        "Bo,yes,no / Ann,, / yes,11,2 / no,3,9",
        "Ann,yes,no,All / yes,11,2,13 / no,3,9,12 / All,14,11,25",
        ",Bo: yes,Bo: no / Ann: yes,11,2 / Ann: no,3,9",
        ",yes,no / yes,11 (44%),2 (8%) / no,3 (12%),9 (36%)",
        "Ann,0,1 / 0,11,2 / 1,3,9",
        "yes,no / yes,11,2 / no,3,9",
        "A,B,count / 0,0,11 / 0,1,2 / 1,0,3 / 1,1,9 / Total,,25",
    ],
)
def test_forms_of_one_cross_table(text):
    assert read_ratings(file(text)).table().tolist() == TABLE


@pytest.mark.parametrize("text", ["yes,no / 11,2 / 3,9", "yes,11,2 / no,3,9"])
def test_a_table_without_row_labels_is_a_question(text):
    assert {"layout": "table"} in question(file(text)).answers.values()
    assert read_ratings(file(text), layout="table").table().tolist() == TABLE


@pytest.mark.parametrize("text", ["31 6 1 / 4 22 5 / 2 3 16", "31 6 1 4 22 5 2 3 16"])
def test_nine_bare_counts_are_a_cross_table(text):
    assert read_ratings(file(text)).table().tolist() == [[31, 6, 1], [4, 22, 5], [2, 3, 16]]


@pytest.mark.parametrize("pair", [("Not sure", "Very sure"), ("Grade 1", "Grade 2")])
@pytest.mark.parametrize("corner", ["", "Table 2 / ", "Rater 1 "])
def test_labels_of_two_words_survive_a_paste_with_mere_spaces(corner, pair):
    data = read_ratings(file("{2}{0} {1} / {0} 11 2 / {1} 3 9".format(*pair, corner)))
    assert (data.categories, data.table().tolist()) == (pair, TABLE)


@pytest.mark.parametrize("count", ["1.000", '"1,000"', "2.5", "-3", "NA"])
def test_a_doubtful_count_is_refused_by_row(count):
    with pytest.raises(KappaError, match="Row 3"):
        read_ratings(file(f",yes,no / yes,11,2 / no,{count},9"))


COUNTS = [[3, 0, 0], [0, 2, 1], [0, 0, 3], [1, 2, 0], [3, 0, 0], [0, 3, 0]]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,cat,dog,fox", "s{i},{0},{1},{2}"),
        ("cat,dog,fox,Total", "{0},{1},{2},3"),
        ("id,1,2,3", "s{i},{0},{1},{2}"),
    ],
)
def test_counts_or_ratings_is_a_question(header, row):
    rows = [row.format(*counts, i=i) for i, counts in enumerate(COUNTS)]
    assert answered(file(" / ".join([header, *rows]))).rows.tolist() == COUNTS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("item,rater,label", "{i},1,{a} / {i},2,{b}"),
        ("Film,Who,Stars", "f{i},Ann,{a} / f{i},Bo,{b}"),
        ("score,annotator_id,doc_id", "{a},Ann,{i} / {b},ann2,{i}"),
        ("item,rater,label", "1.{i},Ann,{a} / 1.{i},Bo,{b} / 1.{i},ANN,{a}"),
        ("sujeto,evaluador,nota", "{i},1,{a} / {i},2,{b}"),
    ],
)
def test_forms_of_a_long_file(header, row):
    assert labels(read_ratings(sheet(header, row))) == NUMBERS


def test_a_long_file_asks_about_conflicts():
    source = sheet("item,rater,label", "{i},A,{a} / {i},B,{b}", below="1,A,3")
    assert [labels(answered(source, choice))[0] for choice in (0, 1)] == [(1, 1), (3, 1)]


def test_a_long_file_names_a_row_without_its_subject():
    with pytest.raises(KappaError, match="Row 22 has a rating but nothing under “item”"):
        read_ratings(sheet("item,rater,label", "{i},A,{a} / {i},B,{b}", below=",B,1 / 11,A,1"))


def test_a_form_leaves_out_its_questions_about_the_rater():
    source = file("Rater,Role,Q1,Q2,Q3 / Ann,staff,1,2,3 / Bo,guest,1,2,2 / Cy,staff,1,3,3")
    data = answered(source)
    assert (data.raters, list(data.subjects)) == (("Ann", "Bo", "Cy"), ["Q1", "Q2", "Q3"])


def test_the_reading_says_what_it_did():
    source = sheet(
        "Title / id,A,B,age", "s{i},{a},{b},{age}", WORDS, "s1,poor,poor,27 / s0,Good,NA"
    )
    study = read_study(source, layout="wide", columns=["A", "B"])
    assert list(study["Ratings"].subjects[-2:]) == ["s10", "s0"]
    for mention in "“Title”", "“age”", "2 ratings of a subject", "“NA”", "Good → good":
        assert mention in " ".join(map(str, study.notes))


def test_edges_that_each_have_a_word_of_their_own_are_a_question():
    source = file(",cat,dogs / cat,11,2 / dog,3,9")
    assert answered(source, 0).table().tolist() == TABLE
    assert answered(source, 1).categories == ("cat", "dog", "dogs")


def test_a_total_that_is_no_sum_is_a_question():
    source = file(",none,partial,total / none,12,3,0 / partial,2,9,4 / total,1,2,14")
    assert answered(source, 1).table().tolist() == [[12, 3, 0], [2, 9, 4], [1, 2, 14]]


@pytest.mark.parametrize("last", [("total", "good"), ("mean", "mean")])
@pytest.mark.parametrize(("header", "name"), [("Ann,Bo", ""), ("id,Ann,Bo", "{i},")])
def test_a_rating_named_like_a_summary_stays(header, name, last):
    below = f"{name.format(i=11)}{last[0]},{last[1] or ''}"
    assert labels(read_ratings(sheet(header, name + "{a},{b}", WORDS, below))) == [*WORDS, last]


def test_a_first_row_that_could_be_headings_or_ratings_is_a_question():
    bits = [(a % 2, b % 2) for a, b in NUMBERS]
    assert labels(answered(sheet("0,1", "{a},{b}", bits), 0)) == bits
    words = [(["no", "yes"][a], ["no", "yes"][b]) for a, b in bits]
    source = sheet("maybe,maybe", "{a},{b}", words)
    assert labels(answered(source, 1)) == [("maybe", "maybe"), *words]


def test_a_rare_minus_one_is_a_question_unless_the_scale_is_balanced():
    pairs = [(a - 1, b - 1) for a, b in NUMBERS]
    source = sheet("id,A,B", "{i},{a},{b}", pairs, "11,-1,0")
    assert labels(answered(source)) == [*pairs, (None, 0)]
    source = sheet("id,A,B", "{i},{a},{b}", pairs, "11,-1,-2")
    assert read_ratings(source).categories == (-2, -1, 0, 1, 2)


def test_more_copies_than_rows_are_a_question():
    source = sheet("pupil,A,B", "s{i},{a},{b} / s{i},{a},{b} / s{i},{a},{b}")
    assert (
        answered(source).n_subjects,
        read_ratings(source, layout="wide", repeats="all").n_subjects,
    ) == (10, 30)


def test_ratings_without_raters_are_a_question():
    assert labels(answered(sheet("item,rating", "{i},{a} / {i},{b}"))) == NUMBERS


@pytest.mark.parametrize("header", ["item,rater,label", "Wine,Who,Stars"])
def test_a_subject_that_is_named_once_is_a_question(header):
    assert labels(answered(sheet(header, "w{i},A,{a} / ,B,{b}"))) == NUMBERS


@pytest.mark.parametrize(
    "text",
    [
        "A,B,count / x,x,about 9 / x,y,2 / y,x,3 / y,y,9",
        "id,n_x,n_y,n_z / a,about 9,0,0 / b,0,2,1 / c,1,1,1 / d,3,0,0",
        ",yes,no,maybe / yes,about 9,2,1 / no,some,9,1 / maybe,1,1,5",
    ],
)
def test_a_spoilt_count_is_named_and_its_column_is_never_dropped(text):
    layout = "counts" if "n_x" in text else None
    with pytest.raises(KappaError, match="Row 2 has “about 9”"):
        read_ratings(file(text), layout=layout)


def test_a_crowd_in_which_nobody_rates_twice_is_still_long():
    data = read_ratings(sheet("item,worker,label", "{i},a{i},{a} / {i},b{i},{b}"))
    assert (data.n_subjects, data.n_raters) == (10, 20)


def test_a_layout_or_columns_alone_settle_what_they_say():
    cakes = file("Judge,Cake 1,Cake 2,Cake 3 / Ann,1,2,3 / Bo,1,2,2 / Cy,1,3,3")
    assert read_ratings(cakes, columns=["Cake 1", "Cake 2"]).raters == ("Ann", "Bo", "Cy")
    tastings = sheet("Wine,Taster,Stars", "w{i},Ann,{a} / w{i},Bo,{b}")
    assert labels(read_ratings(tastings, layout="long")) == NUMBERS


def test_a_cross_tables_column_of_totals_is_accounted_for():
    (note,) = read_study(file(",yes,no,n / yes,11,2,13 / no,3,9,12")).notes
    assert str(note) == "Did not use 1 column: “n”."


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("n_each", [1, 2])
def test_raters_who_number_the_scale_differently_are_a_question(first, n_each):
    bits = [(a % 2, b % 2) for a, b in NUMBERS]
    typed = [(a + first, b + 1 - first) for a, b in bits]
    header = ",".join(["id", *(f"R{j}" for j in range(2 * n_each))])
    source = sheet(header, "{i}" + ",{a},{b}" * n_each, typed)
    assert labels(answered(source)) == [(a + first, b + first) * n_each for a, b in bits]
    assert answered(source, 1).categories == (0, 1, 2)


def test_a_table_whose_edges_number_the_scale_differently_is_a_question():
    source = file("Ann\\Bo,1,2 / 0,11,2 / 1,3,9")
    study = read_study(source, **next(iter(question(source).answers.values())))
    assert study["Ratings"].table().tolist() == TABLE
    assert "Bo: 2 → 1" in str(study.notes[0])


def test_a_zero_beside_the_scale_is_a_question_unless_raters_agree_on_it():
    pairs = [*NUMBERS, (4, 4), (5, 5), (4, 0), (2, 0)]
    source = sheet("id,A,B", "{i},{a},{b}", pairs)
    assert labels(answered(source, 0)) == [(a, b or None) for a, b in pairs]
    assert labels(answered(source, 1)) == pairs
    assert read_ratings(sheet("id,A,B", "{i},{a},{b}", [*pairs, (0, 0)])).categories[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        "Table 2. Agreement (%) / ,yes,no / yes,44,8 / no,12,36",
        "Per cent,yes,no / yes,44,8 / no,12,36",
        ",yes,no / yes,44%,8% / no,12%,36%",
        ",yes,no,Total / yes,85,15,100 / no,25,75,100",
        ",yes,no / yes,79,18 / no,21,82",
        ",cat,dog,owl / cat,33,33,33 / dog,10,80,10 / owl,5,5,90",
    ],
)
def test_a_table_that_may_hold_percentages_is_a_question(text):
    with pytest.raises(KappaError, match="Enter the counts"):
        answered(file(text))


def test_counts_that_only_look_like_percentages_are_read():
    assert answered(file(",yes,no / yes,85,15 / no,25,75"), 1).n_subjects == 200
    assert read_ratings(file(",yes,no / yes,44,8 / no,12,36 / Agreement: 80%")).n_subjects == 100


def test_a_covariate_is_not_taken_for_the_subjects_name():
    files = [sheet("Stain,label", "s{a},{b}", NUMBERS * 3)] * 2
    with pytest.raises(KappaError, match="no subject's name in common"):
        read_ratings(files)
