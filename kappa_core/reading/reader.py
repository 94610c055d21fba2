"""The calls that read files: they suggest a plan, ask at most twice, and then follow it."""

from itertools import chain, islice
from typing import Unpack

import numpy as np

from ..ratings import Data
from .draft import Draft
from .files import File
from .keywords import PlanKeywords
from .messages import LAYOUT_NAMES, Ambiguity, Answers, Doubt, Keywords, listing
from .plan import Plan
from .sheets import Sheets, told_apart
from .study import Study
from .suggest import suggest

Files = File | list[File] | tuple[File, ...]
MOST_PLANS = 3
MOST_TOLD = 8  # doubts in one question
_OR_KEYWORDS = "Each answer holds its keywords, and other keywords can say otherwise."


def read_study(files: Files, **plan: Unpack[PlanKeywords]) -> Study:
    """Each variable's ratings. Raises `Ambiguity` where the files can be read in two ways.

    >>> ann, bo = b"id,size\\n1,big\\n2,small\\n3,big", b"id,size\\n3,big\\n2,small\\n1,small"
    >>> read_study([ann, bo])["size"].raters
    ('File 1', 'File 2')
    """
    given = Plan(**Keywords(plan))
    return _without_doubts(_laid_out(opened(files, given.encoding), given), given)


def read_ratings(path_or_file: Files, **plan: Unpack[PlanKeywords]) -> Data:
    """`read_study` for one variable. It asks which, if there are several.

    >>> read_ratings(b"id,Ann,Bo\\n1,low,Low\\n2,high,medium\\n3,medium,NA").categories
    ('low', 'medium', 'high')
    """
    given = Plan(**Keywords(plan))
    draft = _laid_out(opened(path_or_file, given.encoding), given)
    if len(names := [*(draft.study or given.variables or draft.labels)]) > 1:
        answers = {name: {"variables": [name]} for name in names}
        raise Ambiguity("There are several variables. Which one is wanted?", answers)
    return next(iter(_without_doubts(draft, given).values()))


def opened(files: Files, encoding: str | None = None) -> Sheets:
    return Sheets(files if isinstance(files, list | tuple) else [files], encoding)


def read_cells(file: File) -> dict[str, dict[int, list[str]]]:
    """Each sheet's rows by their numbers, with no guess at what they mean.

    >>> read_cells(b"name;code\\n\\nAnn;7")
    {'File 1': {1: ['name', 'code'], 3: ['Ann', '7']}}
    """
    files = opened(file)
    typed = np.array(files.texts.typed.to_pylist(), object)
    return {x.name: dict(zip(x.lines.tolist(), typed[x.cells].tolist())) for x in files.sheets}


def _laid_out(files: Sheets, given: Plan) -> Draft:
    """The plan that the files or the keywords state. Otherwise it asks about the layout."""
    plans, stated = suggest(files, given)
    first = Draft(files, plans[0])
    told = given.used_columns or given.columns or given.layout == "table"
    if stated and (told or not _about_rows(first)):
        return first
    others = (Draft(files, plan) for plan in ([] if stated else plans[1 : 3 * MOST_PLANS]))
    drafts = [*islice((x for x in chain([first], others) if x.study or x.doubts), MOST_PLANS)]
    if not drafts:
        return first
    causes = [] if stated else ["The headings do not say how the ratings are laid out."]
    if first is not drafts[0]:
        causes.append(f"The likeliest reading fails. {first.refusal}")
    elif not stated and first.study and first.layout == "wide":
        causes.append(f"Are {listing(first.study.raters)} all raters?")
    raise _layout_question(drafts, given, causes)


def _about_rows(draft: Draft) -> list[Doubt]:
    return [doubt for doubt in draft.doubts if doubt.variable is None]


def _layout_question(drafts: list[Draft], given: Plan, causes: list[str]) -> Ambiguity:
    """Each plan with its rows mended, and the likeliest also with its rows as they are."""
    best, texts, keywords = drafts[0], [], []
    for draft, pick in [
        (best, 0),
        *[(best, -1)] * bool(_about_rows(best)),
        *((x, 0) for x in drafts[1:]),
    ]:
        settled, steps = (
            draft.settled(pick, labels_too=False),
            [[*x.answers][pick] for x in _about_rows(draft)],
        )
        texts.append(". ".join([_described(settled), *steps]))
        keywords.append(_changes(given, settled.plan))
    question = [*causes, *(doubt.text for doubt in _about_rows(best)), "Which reading is right?"]
    return Ambiguity(" ".join([*question, _OR_KEYWORDS]), dict(zip(told_apart(texts), keywords)))


def _described(draft: Draft) -> str:
    plan, study = draft.plan, draft.study
    facts = [LAYOUT_NAMES[draft.layout]]
    facts += [f"From {listing(plan.sheet)}"] if plan.sheet else []
    facts += ["With no headings"] * (plan.header is False)
    if study:
        facts.append(study.size)
        facts += [f"The raters are {listing(study.raters)}"] * bool(study.raters)
        facts += [f"The variables are {listing([*study])}"] * (len(study) > 1)
        facts += [f"The subjects go by {listing(plan.subject)}"] if plan.subject else []
        facts += [str(x).rstrip(".") for x in study.notes if x.kind in ("columns", "sheets")]
    return ". ".join(facts)


def _without_doubts(draft: Draft, given: Plan) -> Study:
    """The study, unless there are doubts. They all make one question."""
    if not draft.doubts:
        if draft.study is None:
            raise draft.refusal or AssertionError
        return draft.study
    told, answers = draft.doubts[:MOST_TOLD], Answers()
    rest = [f"There are {len(draft.doubts):,} doubts in all."] * (len(draft.doubts) > MOST_TOLD)

    for title, pick in ("Keep them all", -1), ("Mend them all as suggested", 0):
        changes = _changes(given, draft.settled(pick).plan)
        if changes not in answers.values():
            steps = "; ".join([*x.answers][pick] for x in told)
            answers = {f"{title}. {steps}": changes} | answers
    texts = [doubt.text for doubt in told]
    raise Ambiguity(" ".join([*texts, *rest, "What should be done?", _OR_KEYWORDS]), answers)


def _changes(given: Plan, plan: Plan) -> Keywords:
    return {key: value for key, value in plan.keywords.items() if value != getattr(given, key)}
