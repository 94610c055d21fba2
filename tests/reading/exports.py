"""Invented studies, written out in the shapes that spreadsheets, forms and labelling tools give.

A shape takes a `Panel` and returns its files, as rows of cells, and the variables that they hold.
"""

import csv
import io
import random
from collections import Counter

import kappa_core as kc

SCALES = [
    ["yes", "no"],
    [0, 1],
    [1, 2, 3],
    [1, 2, 3, 4, 5],
    ["A", "B", "C"],
    ["low", "medium", "high"],
    ["not relevant", "partly relevant", "relevant"],
    ["oak", "ash", "elm", "yew", "fir", "beech"],
    ["TRUE", "FALSE"],
]
PEOPLE = ["Ann", "Bo", "Cy", "Dee", "Eli"]
VARIABLES = ["tone", "topic", "stance"]


class Panel:
    """`said[variable][subject][rater]`, from raters who are right about three times in four."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.n, self.m = rng.choice([12, 20, 30, 60, 150]), rng.choice([2, 2, 3, 4, 5])
        self.people = PEOPLE[: self.m]
        prefix = rng.choice(["", "", "s", "IMG_0"])
        self.ids = [f"{prefix}{i}" for i in range(rng.choice([1, 101]), 999)][: self.n]
        scales = rng.sample(SCALES, 3) if rng.random() < 0.5 else [rng.choice(SCALES)] * 3
        self.said = {name: self._ratings(scale) for name, scale in zip(VARIABLES, scales)}
        self.one = self.said["tone"]

    def _ratings(self, scale):
        rng = self.rng
        truths = [*scale, *rng.choices(scale, k=self.n)][: self.n]
        return [
            [x if rng.random() < 0.75 else rng.choice(scale) for _ in self.people] for x in truths
        ]

    def moment(self, i):
        return f"2031-05-{1 + i // 600:02} {9 + i // 60 % 10:02}:{i % 60:02}:07"

    def each(self):
        """Every pair of a subject and a rater, by subject, by rater or in no order."""
        pairs = [(i, j) for i in range(self.n) for j in range(self.m)]
        key = self.rng.choice([None, lambda pair: pair[1], lambda pair: self.rng.random()])
        return sorted(pairs, key=key)

    def wide(self, names, before=(), after=()):
        """`before` and `after` are pairs of a heading and a function of the row."""
        header = [*(x for x, _ in before), *names, *(x for x, _ in after)]
        rows = [
            [*(f(i) for _, f in before), *self.one[i], *(f(i) for _, f in after)]
            for i in range(self.n)
        ]
        return [[header, *rows]], [self.one]

    def pick(self, *options):
        return lambda i: self.rng.choice(options)

    def sentence(self, i):
        return f"Sentence {i}, as it was written"

    @property
    def numbered(self):
        return [f"Rater {j + 1}" for j in range(self.m)]


def named_raters(p):
    return p.wide(p.people, [("id", p.ids.__getitem__)])


def numbered_raters(p):
    return p.wide(p.numbered, [("Film", p.ids.__getitem__)])


def lettered_raters(p):
    return p.wide("ABCDE"[: p.m], [("Essay", p.ids.__getitem__)])


def no_subject_column(p):
    return p.wide(p.people)


def lower_case_names(p):
    return p.wide(map(str.lower, p.people), [("doc", p.ids.__getitem__), ("text", p.sentence)])


def no_headings(p):
    return [[[name, *row] for name, row in zip(p.ids, p.one)]], [p.one]


def pandas_index(p):
    return p.wide([f"r{j}" for j in range(p.m)], [("", int), ("patient", p.ids.__getitem__)])


def covariates(p):
    before = [("id", p.ids.__getitem__), ("age", p.pick(*range(20, 80))), ("sex", p.pick("M", "F"))]
    after = [("Notes", p.pick("", "", "", "hard to see", "check again"))]
    return p.wide(p.numbered, before, after)


def covariates_of_any_name(p):
    before = [("Specimen", p.ids.__getitem__), ("Stain", p.pick("HE", "PAS", "Giemsa"))]
    return p.wide(p.people, before, [("Floor", p.pick(1, 2))])


def consensus(p):
    def majority(i):
        return Counter(p.one[i]).most_common(1)[0][0]

    name = p.rng.choice(["Consensus", "Final", "Gold", "Decision", "Majority vote"])
    return p.wide(p.people, [("id", p.ids.__getitem__)], [(name, majority)])


def agreement_column(p):
    after = [(p.rng.choice(["Agree?", "Match"]), lambda i: int(len(set(p.one[i])) == 1))]
    return p.wide(p.numbered, [("id", p.ids.__getitem__)], after)


def title_and_footer(p):
    (rows,), truth = named_raters(p)
    above = [["Reliability check, May 2031"], ["Coders", p.m], []]
    return [[*above, *rows, [], ["Agreement", "78%"], ["Rated blind, in one sitting"]]], truth


def crossed_headings(p):
    form = p.rng.choice(["{r}_{v}", "{v}_{r}", "{v} ({r})", "{v}.coder{j}", "R{j} {v}", "{v}{j}"])
    pairs = [(v, j) for v in VARIABLES for j in range(p.m)]
    header = ["id", *(form.format(r=p.people[j], v=v, j=j + 1) for v, j in pairs)]
    rows = [[name, *(p.said[v][i][j] for v, j in pairs)] for i, name in enumerate(p.ids)]
    return [[header, *rows]], [*p.said.values()]


def two_rows_of_headings(p):
    ([_, *rows],), truth = crossed_headings(p)
    upper = ["", *(x for v in VARIABLES for x in [v, *[""] * (p.m - 1)])]
    return [[upper, ["id", *p.people * 3], *rows]], truth


def judges_in_rows(p):
    rows = [[name, *(row[j] for row in p.one)] for j, name in enumerate(p.people)]
    return [[[p.rng.choice(["Judge", "Name", ""]), *p.ids], *rows]], [p.one]


def google_form(p):
    questions = [f"What does photo {i + 1} show?" for i in range(p.n)]
    rows = [
        [p.moment(j), f"{name}@example.org", *(row[j] for row in p.one)]
        for j, name in enumerate(p.people)
    ]
    return [[["Timestamp", "Email Address", *questions], *rows]], [p.one]


def survey_with_three_heading_rows(p):
    names = ["StartDate", "Progress", "ResponseId", *(f"Q{i + 1}" for i in range(p.n))]
    wording = ["Start Date", "Progress", "Response ID", *(f"Rate clip {x}" for x in p.ids)]
    imports = [f'{{"ImportId":"{name}"}}' for name in names]
    rows = [[p.moment(j), 100, f"R_x{j}k", *(row[j] for row in p.one)] for j in range(p.m)]
    return [[names, wording, imports, *rows]], [p.one]


def long(p):
    header = p.rng.choice([["item", "rater", "label"], ["doc_id", "annotator_id", "score"]])
    raters = p.rng.choice([p.people, range(1, 9)])
    return [[header, *([p.ids[i], raters[j], p.one[i][j]] for i, j in p.each())]], [p.one]


def long_with_other_words(p):
    raters = p.rng.choice([p.people, range(1, 9)])
    rows = [[p.ids[i], raters[j], p.one[i][j]] for i, j in p.each()]
    return [[["Wine", "Taster", "Stars"], *rows]], [p.one]


def labelling_tool(p):
    header = ["annotation_id", "annotator", "created_at", "id", "image", "lead_time", "sentiment"]
    rows = [
        [k + 7, j + 1, p.moment(k), 500 + i, f"/u/{i}.jpg", p.rng.randrange(9999) / 99, p.one[i][j]]
        for k, (i, j) in enumerate(p.each())
    ]
    return [[header, *rows]], [p.one]


def crowd_platform(p):
    header = ["HITId", "Reward", "AssignmentId", "WorkerId", "WorkTimeInSeconds", "Input.text"]
    crowd = [p.rng.sample(range(12), p.m) for _ in p.ids]
    rows = []
    for k, (i, j) in enumerate(p.each()):
        task = [f"H{i}X", "$0.05", f"A{k}", f"W{crowd[i][j]}", p.rng.randrange(60)]
        rows.append([*task, p.sentence(i), p.one[i][j]])
    return [[[*header, "Answer.choice"], *rows]], [p.one]


def shuffled_trials(p):
    rows = []
    for j, name in enumerate(p.people):
        order = p.rng.sample(range(p.n), p.n)
        rows += [[name, k + 1, p.ids[i], p.one[i][j]] for k, i in enumerate(order)]
    return [[["observer", "trial", p.rng.choice(["stimulus", "wav"]), "response"], *rows]], [p.one]


def long_with_variables(p):
    rows = [[p.ids[i], p.people[j], *(x[i][j] for x in p.said.values())] for i, j in p.each()]
    return [[["article", "coder", *VARIABLES], *rows]], [*p.said.values()]


def variable_in_a_column(p):
    rows = [[p.ids[i], p.people[j], v, p.said[v][i][j]] for i, j in p.each() for v in VARIABLES]
    return [[["item", "coder", "criterion", "value"], *rows]], [*p.said.values()]


def wide_with_a_row_per_variable(p):
    rows = [[name, v, *p.said[v][i]] for i, name in enumerate(p.ids) for v in VARIABLES]
    names = p.rng.choice([p.people, p.numbered])
    return [[["item", "criterion", *names], *rows]], [*p.said.values()]


def subject_named_once(p):
    rows = [
        [name * (j == 0), rater, row[j]]
        for name, row in zip(p.ids, p.one)
        for j, rater in enumerate(p.people)
    ]
    return [[["case", "reader", "grade"], *rows]], [p.one]


def unnamed_raters(p):
    rows = [[p.ids[i], p.one[i][j]] for i, j in p.each()]
    return [[["item", "label"], *rows]], [p.one]


def file_per_rater(p):
    def file(j):
        order = p.rng.sample(range(p.n), p.n)
        rows = [[k + 1, p.ids[i], p.sentence(i), p.one[i][j]] for k, i in enumerate(order)]
        return [["No", "item", "text", "label"], *rows]

    return [*map(file, range(p.m))], [p.one]


def file_per_rater_with_variables(p):
    def file(j):
        rows = [[name, *(x[i][j] for x in p.said.values())] for i, name in enumerate(p.ids)]
        return [["ID" if j else "id", *VARIABLES], *p.rng.sample(rows, p.n)]

    return [*map(file, range(p.m))], [*p.said.values()]


def file_per_rater_with_own_heading(p):
    files = [
        [["id", rater], *([name, row[j]] for name, row in zip(p.ids, p.one))]
        for j, rater in enumerate(p.people)
    ]
    return files, [p.one]


def file_per_round(p):
    files = [
        [["id", *p.people], *([name, *row] for name, row in zip(p.ids, said))]
        for said in p.said.values()
    ]
    return files, [*p.said.values()]


def file_per_batch(p):
    ([header, *rows],), truth = p.rng.choice([numbered_raters, named_raters, long])(p)
    return [[header, *rows[: len(rows) // 2]], [header, *rows[len(rows) // 2 :]]], truth


def counts(p):
    labels = list(dict.fromkeys(x for row in p.one for x in row))
    rows = [[name, *map(row.count, labels), p.m] for name, row in zip(p.ids, p.one)]
    return [[["id", *labels, "Total"], *rows]], [p.one]


def frequencies(p):
    rows = [[*row, n] for row, n in Counter(map(tuple, p.one)).items()]
    return [[[*p.people, p.rng.choice(["count", "n", "Freq", "Slides"])], *rows]], [p.one]


def cross_table(p):
    pairs = [row[:2] for row in p.one]
    labels = list(dict.fromkeys(x for row in pairs for x in row))
    rows = [[a, *(pairs.count([a, b]) for b in labels)] for a in labels]
    if p.rng.random() < 0.5:
        rows.append(["Total", *map(sum, list(zip(*rows))[1:])])
        rows, labels = [[*row, sum(row[1:])] for row in rows], [*labels, "Total"]
    return [[["Table 2. Agreement"], [p.rng.choice(["", "Ann"]), *labels], *rows]], [pairs]


STATED = [numbered_raters, pandas_index, covariates, long, cross_table]
OFFERED = [
    named_raters,
    lettered_raters,
    no_subject_column,
    title_and_footer,
    long_with_variables,
    labelling_tool,
    file_per_rater,
    file_per_rater_with_own_heading,
    lower_case_names,
    no_headings,
    consensus,
    agreement_column,
    crossed_headings,
    two_rows_of_headings,
    judges_in_rows,
    google_form,
    long_with_other_words,
    shuffled_trials,
    subject_named_once,
    unnamed_raters,
    file_per_rater_with_variables,
    file_per_round,
    file_per_batch,
    counts,
]
TO_POINT_OUT = [
    frequencies,
    crowd_platform,
    covariates_of_any_name,
    survey_with_three_heading_rows,
    variable_in_a_column,
    wide_with_a_row_per_variable,
]


def saved(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def fingerprint(variables):
    """Each variable's subjects, each with the labels that it got, in no order."""
    return sorted(sorted(sorted(str(x).casefold() for x in row) for row in v) for v in variables)


def as_lists(data):
    rows = zip(data.to_counts().rows.tolist(), data.frequencies.tolist())
    return [
        [x for x, n in zip(data.categories, row) for _ in range(n)]
        for row, times in rows
        for _ in range(times)
    ]


def clicks_needed(files, truth, most=2, **given):
    """How many answers lead to the truth: None if none do, and -1 for a silent wrong reading."""
    try:
        study = kc.read_study(files, **given)
    except kc.Ambiguity as doubt:
        for answer in doubt.answers.values() if most else ():
            if (more := clicks_needed(files, truth, most - 1, **given | answer)) not in (None, -1):
                return more + 1
        return None
    except kc.KappaError:
        return None
    return 0 if fingerprint(map(as_lists, study.values())) == fingerprint(truth) else -1
