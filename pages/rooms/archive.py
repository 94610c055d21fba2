"""A room's downloads: one round's ratings, or everything that it would take to rebuild the room."""

import io
import zipfile
from collections.abc import Iterator

from pages.kit import documents
from pages.study import handover

from . import votes
from .hosting import Host
from .records import Activity, spelled
from .tasks import face_svg


def stem(host: Host) -> str:
    return f"room-{spelled(host.code)}"


def file_name(host: Host, activity: Activity, round: int) -> str:
    sets = [other.id for other in host.look()[1] if not other.is_poll and other.id <= activity.id]
    return f"{stem(host)}-set-{len(sets)}-round-{round}.csv"


def ratings_sheet(host: Host, activity: Activity, round: int) -> str:
    return documents.spreadsheet(handover.rows(host.ratings(activity, round)))


def whole_room(host: Host) -> bytes:
    _, activities = host.look()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        if polls := [activity for activity in activities if activity.is_poll]:
            archive.writestr("polls.csv", votes.as_spreadsheet(host, polls))
        sets = (activity for activity in activities if not activity.is_poll)
        for number, activity in enumerate(sets, start=1):
            for name, content in _files(host, activity):
                archive.writestr(f"set-{number}/{name}", content)
    return packed.getvalue()


def _files(host: Host, activity: Activity) -> Iterator[tuple[str, str | bytes]]:
    task = activity.task
    about = [
        ["Question", task.question],
        *([f"Category {n}", category] for n, category in enumerate(task.categories, start=1)),
        ["The categories are in order", "yes" if task.ordered else "no"],
        ["The class's rule for round 2", activity.rule],
    ]
    yield "about.csv", documents.spreadsheet(about)
    items: list[list[object]] = [["Item", "Words", "Picture", "Reference answer"]]
    for at, (name, item) in enumerate(zip(task.subjects, task.items)):
        picture = face_svg(*item.face) if item.face else host.picture(activity, at)
        picture_name = f"item-{at + 1}.{'svg' if item.face else 'jpg'}" if picture else ""
        if picture:
            yield picture_name, picture
        reference = "" if item.reference is None else task.categories[item.reference]
        items.append([name, item.text, picture_name, reference])
    yield "items.csv", documents.spreadsheet(items)
    for round in (1, 2):
        if host.tally(activity, round).any():
            yield f"round-{round}.csv", ratings_sheet(host, activity, round)
