"""What a phone shows, as data for phone.js. Nothing else of a room ever reaches a phone."""

from typing import NamedTuple

from pages.kit.text import counted, percent

from .membership import Answer, Member
from .records import Activity, Room
from .view import illustration

WAIT = "Keep this page open. It will follow your lecturer."


class Button(NamedTuple):
    label: str
    answer: Answer
    chosen: bool = False


class Screen(NamedTuple):
    heading: str
    progress: float | None = None
    question: str = ""
    rule: str = ""
    image: tuple[str, str] | None = None  # its address, and the same in words
    item: str = ""
    choices: tuple[Button, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    back: Button | None = None


def screen(member: Member, room: Room, activity: Activity | None, given: dict[int, int]) -> Screen:
    if room.ended:
        return Screen("The class has ended", notes=("Thank you. You can close this page.",))
    if activity is None:
        return Screen("You have joined", notes=(WAIT,))
    if activity.is_poll:
        return _poll_result(activity, given) if activity.revealed else _poll(activity, given)
    return (
        _standing(member, activity, given) if activity.revealed else _item(member, activity, given)
    )


def _choices(activity: Activity, item: int, chosen: int | None = None) -> tuple[Button, ...]:
    return tuple(
        Button(label, Answer(activity.id, activity.round, item, category), category == chosen)
        for category, label in enumerate(activity.task.categories)
    )


def _poll(activity: Activity, given: dict[int, int]) -> Screen:
    saved = "Your vote is saved. To change it, tap another answer."
    return Screen(
        "What do you predict?" if activity.round == 1 else "Talk it over, then vote again",
        question=activity.task.question,
        choices=_choices(activity, 0, given.get(0)),
        notes=(saved,) if given else (),
    )


def _poll_result(activity: Activity, given: dict[int, int]) -> Screen:
    options = activity.task.categories
    vote = options[given[0]] if given else "You did not vote"
    return Screen(
        "The vote has closed",
        question=activity.task.question,
        figures=(
            ("The answer", options[activity.task.references[0]]),
            ("Your vote" if activity.round == 1 else "Your second vote", vote),
        ),
        notes=(WAIT,),
    )


def _item(member: Member, activity: Activity, given: dict[int, int]) -> Screen:
    task, back = activity.task, None
    if given:
        back = Button(
            "Change my last answer", Answer(activity.id, activity.round, max(given), None)
        )
    if len(given) == len(task.items):
        return Screen(f"All {len(given)} of your ratings are saved", 1, notes=(WAIT,), back=back)
    at = min(set(range(len(task.items))) - set(given))
    item = task.items[at]
    return Screen(
        f"Round {activity.round}: item {at + 1} of {len(task.items)}",
        len(given) / len(task.items),
        task.question,
        f"The class's rule: {activity.rule}" if activity.rule and activity.round == 2 else "",
        illustration(item, member.picture(activity, at)),
        "" if item.face else item.text,
        _choices(activity, at),
        back=back,
    )


def _standing(member: Member, activity: Activity, given: dict[int, int]) -> Screen:
    heading = f"Round {activity.round} has closed"
    if not (standing := member.standing(activity)):
        return Screen(heading, notes=("It has no rating of yours to compare with others.", WAIT))
    own, everyone = map(percent, standing)
    notes = [
        f"{own} of your classmates' ratings were exactly the same as yours. That says how alike "
        "you are, not who is right."
    ]
    references = activity.task.references
    if matches := [given[item] == references[item] for item in given if item in references]:
        notes.append(
            f"You gave the reference answer for {sum(matches)} of {counted(len(matches), 'item')}."
        )
    figures = ("You and the class", own), ("The class overall", everyone)
    return Screen(heading, figures=figures, notes=(*notes, WAIT))
