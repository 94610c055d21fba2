import csv
import io
import re
import zipfile

import numpy as np
import pytest
from PIL import Image

import kappa_core as kc
from pages.kit import browser
from pages.rooms import archive, hosting, invitation, tasks
from pages.rooms.tasks import Item
from tests.pages.driver import choose, download, go, labelled, press, sound, stored, text, visit
from tests.pages.rooms.classes import SECRET, open_room, rate, showing


@pytest.fixture(autouse=True)
def in_the_hosts_browser(monkeypatch):
    monkeypatch.setattr(browser, "secret", lambda: SECRET)


def a_rated_room(task=tasks.FACES):
    host = open_room(task)
    rate(host, "a", [item % 4 for item in range(12)])
    rate(host, "b", [item % 4 if item > 2 else 3 for item in range(12)])
    rate(host, "c", [item % 3 for item in range(6)])
    return host


def revealed(host):
    return press(visit(f"rate_together?host={host.code}"), "Close the round")


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def open_tab(app, host, name):
    activity = showing(host)
    app.session_state[f"part-{activity.id}-{activity.round}"] = name
    return sound(app.run())


@pytest.mark.parametrize(
    ("url", "laptop", "link"),
    [
        ("https://k.streamlit.app/~/+/rate_together", "", "https://k.streamlit.app"),
        ("http://lab.example:8501/kappa/weights", "", "http://lab.example:8501/kappa"),
        ("http://localhost:8501/rate_together", " laptop.example ", "http://laptop.example:8501"),
        ("http://127.0.0.1:8501/chance", "http://laptop.example:80/", "http://laptop.example:80"),
        ("http://localhost:8501/rate_together", "", None),
        ("http://localhost:8501/rate_together", "a b/<c>", None),
    ],
)
def test_the_join_link_comes_from_the_browsers_address(url, laptop, link):
    assert invitation.join_link(url, "C", laptop) == (link and f"{link}/rate_together?room=C")


def test_the_reveal_shows_the_observed_and_chance_agreement_that_its_kappa_is_made_of():
    host = open_room(tasks.FACES._replace(items=tasks.FACES.items[:4]))
    rate(host, "a", [0, 1, 2, 3])
    rate(host, "b", [0, 2, 1, 3])
    app = revealed(host)
    # Two exact matches and two misses by one of three steps. Chance is 1 − 20/48, or 1/4.
    assert "Observed agreement: 83%\nChance agreement: 58%\nKappa in round 1: 0.60" in text(app)
    assert "exactly the same rating 50% of the time" in text(app)
    app = sound(labelled(app.toggle, "Give near misses").set_value(False).run())
    assert "Observed agreement: 50%\nChance agreement: 25%\nKappa in round 1: 0.33" in text(app)
    assert host.code in text(app).replace("-", "")


@pytest.mark.parametrize(
    ("categories", "ordered"),
    [
        (tasks.FACES.categories, True),
        (tasks.COMMENTS.categories, False),
        (("+", "-", "NA", "=1+1"), True),
        (("1", "2", "3", "99"), True),
        (("AA", "Aa", "aa", "?"), False),
        (("1.1", "1.10", "N/A", "TRUE"), True),
    ],
)
def test_a_revealed_round_opens_in_your_data_with_the_same_kappa(categories, ordered):
    host = a_rated_room(tasks.FACES._replace(categories=categories, ordered=ordered))
    app = revealed(host)
    kappa = kc.fleiss_kappa(host.ratings(showing(host), 1), "linear" if ordered else None).estimate
    assert "3 raters; 1 did not finish" in text(app)
    assert figures(app)["Kappa in round 1"] == f"{kappa:.2f}"
    assert labelled(press(app, "Open these").metric, "Fleiss").value == f"{kappa:.3f}"


def test_the_class_becomes_the_example_of_the_many_rater_lessons():
    host = a_rated_room()
    kappa = kc.fleiss_kappa(host.ratings(showing(host), 1)).estimate
    app = open_tab(revealed(host), host, "In the lessons")
    assert f"the kappa there is {kappa:.2f}" in text(app)
    labelled(app.button, "Make these").click()
    app = press(open_tab(app, host, "In the lessons"), "**Next")
    assert f"{kappa:.3f}" in text(app)
    assert "Unlike your room's kappa, this one gives no credit" in text(app)
    assert "Your room used Fleiss's kappa and all its raters" in text(go(app, "many_judges"))


def test_each_round_keeps_one_kappa_when_few_rated_some_items():
    host = a_rated_room()
    first = figures(revealed(host))["Kappa in round 1"]
    host.start_second_round(showing(host), "Mouths only")
    rate(host, "a", [0, 1, 2, 3, 0, 1, 1, 1])
    rate(host, "b", [0, 1, 2, 2, 0])
    app = revealed(host)
    second = figures(app)["Kappa in round 2"]
    assert re.findall("from (.+) in round 1 to (.+?). On the 5 items", text(app)) == [
        (first, second)
    ]


@pytest.mark.parametrize(
    "answers", [([0], [0]), ([0], [1]), ([1] * 12, [1] * 12, [1]), ([0, 1],) * 3]
)
def test_every_part_of_the_reveal_explains_too_few_or_unvarying_ratings(answers):
    items = tuple(item._replace(reference=1) for item in tasks.FACES.items)
    host = open_room(tasks.FACES._replace(items=items))
    for round in (1, 2):
        for student, categories in enumerate(answers):
            rate(host, str(student), categories)
        app = revealed(host)
        for part in [tab.label for tab in app.tabs]:
            app = open_tab(app, host, part)
            assert len(labelled(app.tabs, part).children) > 0
        assert labelled(app.button, "Reopen")
        if round == 1:
            press(app, "Start round 2")


def test_the_class_is_compared_with_the_reference_answers():
    items = Item("a", reference=0), Item("b", reference=1), Item("c")
    host = open_room(tasks.COMMENTS._replace(items=items))
    for student, categories in enumerate([[0, 1, 3], [0, 0, 3], [0, 0, 2], [0, 1, 2]]):
        rate(host, str(student), categories)
    app = open_tab(revealed(host), host, "Reference answers")
    assert figures(app)["Ratings that match the reference"] == "75%"
    assert figures(app)["Items where more than half match"] == "1 of 2"
    assert figures(app)["Unweighted kappa with the reference"] == "0.50"  # chance is a half
    assert text(app).index("Item 2: b") < text(app).index("Item 1: a")


def test_with_unfinished_raters_the_reveal_has_one_agreement_and_it_leads_to_the_kappa():
    host = open_room(tasks.COMMENTS)
    rate(host, "a", [item % 4 for item in range(12)])
    rate(host, "b", [item % 4 if item > 3 else 3 for item in range(12)])
    phone = rate(host, "c", [1, 1, 3, 0])
    app = revealed(host)
    # The four items with three raters count twice: (2 × (0 + 1/3 + 1/3 + 1/3) + 8) / 16.
    assert figures(app)["Observed agreement"] == "62.5%"
    assert "exactly the same rating 62.5% of the time" in text(app)
    assert phone.standing(showing(host))[1] == pytest.approx(0.625)


def test_round_1_can_be_seen_again_and_round_2_loses_nothing_by_it():
    host = a_rated_room()
    app = revealed(host)
    first = figures(app)["Kappa in round 1"]
    labelled(app.text_input, "Agree on a rule").set_value("Mouths only")
    press(app, "Start round 2")
    for student in "ab":
        rate(host, student, [0, 1, 2])
    assert figures(press(app, "Back to round 1"))["Kappa in round 1"] == first
    assert "Mouths only" in text(press(app, "Start round 2"))
    assert figures(press(app, "Close the round"))["Kappa in round 2"] == "1.00"
    labelled(app.toggle, "Show round 1").set_value(True)
    assert figures(sound(app.run()))["Kappa in round 1"] == first


def test_a_rooms_download_holds_enough_to_rebuild_it():
    def rows(name):
        return list(csv.reader(packed.read(name).decode("utf-8-sig").splitlines()))

    host = a_rated_room()
    items = Item("", reference=1), Item("=left")
    host.start(tasks.Task("Ill?", items, ("No", "Yes"), True), [b"first", b"second"])
    host.start_second_round(showing(host), "Be strict")
    rate(host, "a", [1, 0])
    app = visit(f"rate_together?host={host.code}")
    packed = zipfile.ZipFile(io.BytesIO(download(app, "Download the whole room")[1]))
    assert [value for _, value in rows("set-2/about.csv")] == [
        "Ill?",
        "No",
        "Yes",
        "yes",
        "Be strict",
    ]
    assert rows("set-2/items.csv")[1:] == [
        ["Item 1", "", "item-1.jpg", "Yes"],
        ["Item 2: =left", "'=left", "item-2.jpg", ""],
    ]
    assert packed.read("set-2/item-2.jpg") == b"second"
    assert [row[1] for row in rows("set-2/round-2.csv")] == ["Rater 1", "Yes", "No"]
    assert len(rows("set-1/round-1.csv")) == 13
    names = [archive.file_name(host, activity, 1) for activity in host.look()[1]]
    assert [name.partition("-set-")[2] for name in names] == ["1-round-1.csv", "2-round-1.csv"]


def test_an_ended_class_stays_off_the_lessons_until_it_is_started_again():
    host = open_room()
    app = press(press(visit(f"rate_together?host={host.code}"), "End the class"), "Back to your")
    assert "hosted-room" not in stored(app)
    assert stored(press(app, "Start the class again"))["hosted-room"] == host.code
    assert not host.look()[0].ended


def test_a_round_revealed_too_early_reopens():
    host = a_rated_room()
    assert figures(press(revealed(host), "Reopen"))["Ratings"] == "30"
    assert not showing(host).revealed


def test_a_signed_scale_downloads_as_numbers_and_reads_back():
    host = open_room(tasks.FACES._replace(categories=("-2", "-1", "0", "+1")))
    for n in range(30):
        rate(host, str(n), [(item + (n % 7 == 0)) % 4 for item in range(12)])
    spreadsheet = archive.ratings_sheet(host, showing(host), 1)
    data, ratings = kc.read_ratings(spreadsheet.encode()), host.ratings(showing(host), 1)
    assert data.categories == (-2, -1, 0, 1)
    assert kc.fleiss_kappa(data, "linear").estimate == pytest.approx(
        kc.fleiss_kappa(ratings, "linear").estimate
    )


def test_uploaded_pictures_become_items_and_can_be_copied_to_another_room():
    def png(shade):
        Image.new("L", (50, 50), shade).save(out := io.BytesIO(), "PNG")
        return f"diagnosis-{shade}.png", out.getvalue(), "image/png"

    app = choose(visit("rate_together"), "My own pictures")
    labelled(app.text_area, "Categories").set_value("Clear\nNot clear")
    app.file_uploader[0].set_value([png(0), ("notes.png", b"%PDF", "image/png"), png(9), png(200)])
    assert "“notes.png” was left out" in text(sound(app.run()))
    app.selectbox[2].set_value("Not clear").run()
    labelled(app.text_area, "Categories").set_value("Not clear\nClear").run()
    press(press(press(app, "Remove"), "Open a room"), "End the class")
    assert not app.selectbox  # the class may be looking
    assert "diagnosis" not in str([box.label for box in app.text_input])
    assert len(press(app, "Edit the last set").selectbox) == 2
    press(choose(app, "A copy from my rooms"), "Open a room")
    rooms = hosting.hosted(SECRET)
    assert len(rooms) == 2
    for room, (activity,) in rooms.items():
        assert activity.task.items == (Item(""), Item("", reference=0))
        jpegs = hosting.Host(room.code, SECRET).pictures(activity)
        assert [np.array(Image.open(io.BytesIO(jpeg))).max() for jpeg in jpegs] == [9, 200]


def test_the_entrance_says_what_each_room_holds_and_keeps_a_mistyped_code():
    rate(open_room(), "a", [0])
    app = visit("rate_together")
    assert "joined by 1 phone. It holds “How happy is this face?”" in text(app)
    labelled(app.text_input, "The code").set_value("abc-def-ghj")
    assert "No room has that code" in text(press(app, "Join"))
    assert labelled(app.text_input, "The code").value == "abc-def-ghj"


def test_a_student_on_the_hosts_address_gets_nothing():
    app = visit(f"rate_together?host={hosting.open_room('another', tasks.FACES).code}")
    assert "Only the browser" in text(app)
    assert not app.metric


def test_a_file_that_cannot_be_written_is_said_and_the_rest_works(rooms_file, monkeypatch):
    rooms_file.write_text("a file, where a folder should be")
    monkeypatch.setenv("KAPPA_LAB_ROOMS", str(rooms_file / "rooms.sqlite3"))
    app = visit("rate_together")
    assert "cannot write" in text(app)
    assert not go(app, "chance").warning
