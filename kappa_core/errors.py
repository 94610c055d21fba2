"""The errors that the package raises on purpose."""


class KappaError(ValueError):
    """The input cannot give an answer. The message says why, and what to do.

    A second argument is advice for a programmer, which `plain` leaves out.
    """

    def __str__(self) -> str:
        return " ".join(map(str, self.args))

    @property
    def plain(self) -> str:
        return self.args[0]


class NoPValue(KappaError):
    """The coefficient stands, but these data cannot test it. The message says why."""


class NoWidth(KappaError):
    """Wald's interval or the bootstrap's would be a single point."""


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: object) -> str:
    """A user's text in a message, which it must not flood."""
    return f"“{shorten(str(text))}”"
