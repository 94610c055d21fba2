"""Settings that several pages use."""

from pages.kit.settings import Choice

PATTERNS = {"none": "No weights", "linear": "Linear", "quadratic": "Quadratic"}
WEIGHTING: Choice[str | None] = Choice(
    "weights", None, {None if name == "none" else name: label for name, label in PATTERNS.items()}
)
CONFIDENCE = Choice("level", 95, {90: "90%", 95: "95%", 99: "99%"})
