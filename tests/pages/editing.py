"""Edit a table in AppTest, as the browser would. `key` picks one editor among several."""

import json

from tests.pages.driver import sound


def _editor(app, key):
    found = (element.proto for element in app.get("bidi_component"))
    return next(
        proto
        for proto in found
        if proto.component_name == "table_editor" and proto.id.endswith(key or "")
    )


def shown(app, key=None):
    """What the editor is told to show: its "cells" as text, "rows", "refusals", "note"..."""
    proto = _editor(app, key)
    return json.loads(proto.json or proto.mixed.json)


def send(app, *edits, key=None):
    data = shown(app, key)
    numbered = [
        {"version": data["version"], "number": number} | edit
        for number, edit in enumerate(edits, data["done"] + 1)
    ]
    states = app._tree.get_widget_states()
    states.widgets.add(id=_editor(app, key).id, json_value=json.dumps({"edits": numbered}))
    return sound(app._run(states))


def type_in(app, row, column, text, key=None):
    return send(app, {"action": "type", "row": row, "column": column, "text": str(text)}, key=key)


def paste(app, text, row=0, column=0, key=None):
    return send(app, {"action": "paste", "row": row, "column": column, "text": text}, key=key)


def rename(app, index, name, side="rows", key=None):
    return send(app, {"action": "rename", "text": name} | _on_edge(side, index), key=key)


def add(app, side="rows", key=None):
    return send(app, {"action": "add", "side": side}, key=key)


def remove(app, index, side="rows", key=None):
    return send(app, {"action": "remove"} | _on_edge(side, index), key=key)


def refusal(app, key=None):
    return " ".join(reason for *_, reason in shown(app, key)["refusals"])


def _on_edge(side, index):
    return {"side": side, side.removesuffix("s"): index}
