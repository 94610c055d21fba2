"""The glossary and the references. The menu opens them, and a term opens where it stands."""

import re

import streamlit as st

from .bibliography import WORKS

GLOSSARY = {
    "AC1 and AC2": "Gwet's alternative to kappa. It assumes that raters seldom have to guess when "
    "one category is far more common than the rest. AC2 is the same with weights.",
    "Bias": "A difference in habits: one rater chooses a category more often than another does.",
    "Bootstrap": "A way to see how much a result could vary. The computer makes many new samples "
    "out of your own subjects, and works out the result for each.",
    "Brennan–Prediger coefficient": "Like kappa, but it assumes that a rater who guesses picks "
    "every category equally often. With two categories it is called PABAK.",
    "Category": "One of the answers that a rater can give, such as “yes” or “severe”.",
    "Chance agreement": "How often the raters would agree if they kept their own habits but never "
    "looked at the subjects.",
    "Chi-square": "A measure of how far a table is from what chance would give. Any pattern makes "
    "it large, even steady disagreement.",
    "Coefficient": "One number that sums up how well raters agree. Kappa is one.",
    "Cohen's kappa": "The kappa for two raters who both rate the same subjects. Chance is worked "
    "out from each rater's own habits.",
    "Confidence interval": "A range of values that is likely to hold the true kappa. If the study "
    "were repeated many times, 95 in 100 of its 95% intervals should hold it.",
    "Conger's kappa": "Cohen's kappa for a fixed group of three or more raters. It averages the "
    "observed and the chance agreement over all pairs of raters, and then works out one kappa.",
    "Correlation": "How closely two raters' scores rise and fall together. It can be perfect "
    "even when one rater always scores higher, so it does not measure agreement.",
    "Coverage": "How often a kind of confidence interval really holds the true value.",
    "Cross-table": "A table of counts, with one rater's answers down the side and the other's "
    "along the top. The subjects on whom they agree lie on its diagonal.",
    "Expected agreement": "The usual name for chance agreement. Books write it as pe or pc.",
    "Fleiss's kappa": "The kappa for several ratings of each subject, when the raters may change "
    "from one subject to the next. Chance is worked out from all the ratings put together.",
    "Gold standard": "A rating that is taken to be the truth, such as a laboratory's result.",
    "ICC": "The intraclass correlation: the usual measure of agreement for measurements, such as "
    "seconds or millimetres.",
    "Inter-rater reliability": "How well different raters agree with one another, when none is "
    "known to be right.",
    "Intra-rater reliability": "How well one rater agrees with their own earlier ratings of the "
    "same subjects.",
    "Jackknife": "A way to see how much a result could vary, by leaving out one subject at a time.",
    "Kappa": "How far the raters got from chance agreement towards perfect agreement. 1 is "
    "perfect, 0 is no better than chance, and below 0 is worse than chance.",
    "Kelley": "Ken Kelley, a statistician who reworked Cohen's paper of 1968 with modern software. "
    "We read Cohen's figures in his account.",
    "Krippendorff's alpha": "A close relative of Fleiss's kappa, made for studies in which some "
    "ratings are missing.",
    "Landis and Koch": "Two statisticians who in 1977 suggested words for kappa, from “poor” to "
    "“almost perfect”. Their words are much quoted, but are only a convention.",
    "Light's kappa": "Work out Cohen's kappa for every pair of raters, and take the average.",
    "Linear weights": "Weights for ordered categories. Being two steps apart costs twice as much "
    "as being one step apart.",
    "m-way kappa": "Mielke, Berry and Johnston's kappa, which looks at all m raters at once. "
    "Without weights, a subject counts as agreed only if every rater gives the same answer.",
    "Margins": "The totals at the edges of a cross-table. They show each rater's habits: how "
    "often they chose each category.",
    "Nominal": "Said of categories that have no order, such as diagnoses.",
    "Null standard error": "The standard error that kappa would have if the raters agreed only by "
    "chance. It is for testing that idea, which is called the null hypothesis, and never for an "
    "interval.",
    "Observed agreement": "The share of subjects on whom two raters gave the same answer. With "
    "more raters, it is the share of pairs of ratings that match.",
    "One-sided": "Said of a P value that counts only the guessers who do as well as the raters or "
    "better, and not those who do unusually badly.",
    "Ordinal": "Said of categories that have an order, such as mild, moderate and severe.",
    "P value": "How often chance alone would give at least as much agreement as the raters "
    "reached. A small P says that they beat chance. It does not say that they agree well.",
    "PABAK": "Prevalence-adjusted, bias-adjusted kappa. It takes chance agreement to be one half, "
    "as if each rater tossed a coin.",
    "Permutation test": "A way to find a P value. Shuffle each rater's ratings many times, and "
    "count how often the shuffles agree at least as well as the raters did.",
    "Power": "The chance that a planned study will succeed in showing what it sets out to show.",
    "Prevalence": "How common a category is among the subjects.",
    "Quadratic weights": "Weights for ordered categories. Being two steps apart costs four times "
    "as much as being one step apart, and three steps nine times.",
    "Rater": "Whoever puts the subjects into categories. Other words are judge, observer and "
    "coder.",
    "Score interval": "The confidence interval that this app reports. It holds every kappa that "
    "could have led to your result by luck alone, and judges each by the standard error that "
    "raters with that kappa would have.",
    "Scott's pi": "Fleiss's kappa when there are only two raters. It differs from Cohen's kappa "
    "when their habits differ.",
    "Sensitivity": "Of the subjects who really have a condition, the share that a rater finds.",
    "Specificity": "Of the subjects who do not have a condition, the share that a rater clears.",
    "Standard error": "How much kappa would typically change if the study were repeated with "
    "new subjects.",
    "Subject": "Whatever is rated: a patient, an essay, a photograph. In formulas, N is the "
    "number of subjects.",
    "Table 1": "The one example in Cohen's paper of 1968: two judges' diagnoses of 200 patients.",
    "Validity": "How well a rater agrees with a gold standard.",
    "Wald interval": "The simplest 95% confidence interval: kappa, plus or minus 1.96 standard "
    "errors. In small studies it misses the true value too often.",
    "Weight": "What one kind of disagreement costs. A serious mix-up gets a large weight.",
    "Weighted kappa": "A kappa in which some disagreements cost more than others.",
    "z": "Kappa divided by its null standard error. The larger z is, the harder it is to put the "
    "agreement down to chance.",
}
_BY_LABEL = {term.casefold(): meaning for term, meaning in GLOSSARY.items()}


def with_definitions(text: str) -> str:
    """Markdown in which `[term]` and `[other words][term]` are links that page.js explains."""
    labels = dict.fromkeys(map(str.casefold, re.findall(r"\[([^][\\]+)]", text)))
    known = (f'[{label}]: #term "{_BY_LABEL[label]}"' for label in labels if label in _BY_LABEL)
    return "\n\n".join([text, *known])


@st.dialog("Glossary and references", width="large")
def show() -> None:
    glossary, references = st.tabs(["Glossary", "References"])
    glossary.markdown("\n\n".join(f"**{term}.** {meaning}" for term, meaning in GLOSSARY.items()))
    references.markdown("\n".join(f"- {entry}" for entry in WORKS.values()))
    references.markdown("The Paper check page says in which later source each figure was read.")
