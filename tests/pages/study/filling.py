"""Drop files on Your data, and fill in its form."""

from tests.pages.driver import ROOT, press, sound, visit

SAMPLES = ROOT / "tests/reading"


def drop(*files, app=None):
    """Each file is a sample's name, or a name and its content."""
    app = app or visit("your_data")
    named = [(x, next(SAMPLES.glob(f"*/{x}")).read_bytes()) if x == str(x) else x for x in files]
    return sound(app.file_uploader[0].set_value([(*x, "text/csv") for x in named]).run())


def accept(app):
    return press(app, "Show the result")


def upload(*files, app=None):
    return accept(drop(*files, app=app))


def source_of(app, way="upload"):
    return app.session_state["sources"][way]


def tables(app):
    return "".join(element.proto.body for element in app.get("html"))


def fill(app, *steps):
    """Each step is a button's label, or a control's label and its new value."""
    _run_unfolded(app)
    for step in steps:
        if isinstance(step, str):
            _named(app.button, step).click()
        elif isinstance(step[1], str):
            menu = _named(app.selectbox, step[0])
            menu.set_value(next(x for x in menu.options if x.startswith(step[1])))
        else:
            _named(
                app.checkbox if step[1] in (True, False) else app.multiselect, step[0]
            ).set_value(step[1])
        _run_unfolded(app)
    return app


def _named(widgets, start):
    labels = {widget.label.replace("\\", ""): widget for widget in widgets}
    found = [label for label in labels if label.startswith(start)]
    assert found, (start, [*labels])
    return labels[min(found, key=len)]


def _run_unfolded(app):
    """AppTest cannot click a panel, and forgets it after each run."""
    for panel in "rows", "labels":
        app.session_state[source_of(app).key(panel)] = True
    sound(app.run())
