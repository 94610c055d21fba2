import gc
import sys
import threading
import weakref

import pytest

import kappa_core as kc
from pages.kit import server


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(server, "PATIENCE", 60)


def rerun(line, then):
    """A thread that has taken its place in the line."""
    before = line._last
    thread = threading.Thread(target=lambda: (line.join(), line.join(), then()), daemon=True)
    thread.start()
    while line._last is before:
        thread.join(0.001)
    return thread


def test_reruns_go_in_order_of_arrival_with_sections_before_pages(patient):
    sections, order, go = server.RerunQueue(), [], threading.Event()
    pages = server.RerunQueue(behind=sections)
    threads = [rerun(sections, go.wait)]
    threads += [rerun(sections, lambda n=n: order.append(n)) for n in range(10)]
    threads.append(rerun(pages, lambda: order.append("page")))
    assert order == []
    go.set()
    for thread in threads:
        thread.join()
    assert order == [*range(10), "page"]


def test_a_rerun_that_never_ends_does_not_stop_the_next():
    line, stuck, served = server.RerunQueue(), threading.Event(), threading.Event()
    rerun(line, stuck.wait)
    rerun(line, served.set)
    assert served.wait(30)
    stuck.set()


def test_a_long_job_can_let_others_pass_without_waiting_for_itself(patient):
    line, done = server.RerunQueue(), threading.Event()
    rerun(line, lambda: (line.let_pass(), done.set()))
    assert done.wait(30)


def test_the_line_keeps_no_finished_thread_and_so_no_visitors_data():
    line = server.RerunQueue()
    thread = rerun(line, lambda: None)
    thread.join()
    left = weakref.ref(thread)
    del thread
    gc.collect()
    assert left() is None


def waiting(queue, then):
    """A thread that has taken its place in the queue."""

    def job():
        with queue.turn():
            then()

    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    while thread.is_alive() and thread.ident not in queue._threads:
        thread.join(0.001)
    return thread


def test_a_job_in_pieces_lets_those_who_waited_go_between_them():
    queue, order = server.JobQueue(), []
    with queue.turn():
        threads = [waiting(queue, lambda n=n: order.append(n)) for n in range(3)]
        with queue.turn():
            order.append("a turn within a turn")
        order.append("first piece")
    with queue.turn():
        order.append("second piece")
    for thread in threads:
        thread.join()
    assert order == ["a turn within a turn", "first piece", 0, 1, 2, "second piece"]


def test_a_job_that_is_stopped_gives_up_its_turn():
    queue = server.JobQueue()
    with pytest.raises(KeyboardInterrupt), queue.turn():
        raise KeyboardInterrupt
    served = threading.Event()
    waiting(queue, served.set)
    assert served.wait(30)


def test_a_simulation_does_not_wait_for_anyones_study():
    finish = threading.Event()
    study = waiting(server.STUDIES, finish.wait)
    assert server.simulate("Working.", lambda progress: 7, object()) == 7
    assert study.is_alive()
    finish.set()


def test_a_statistic_that_reports_no_progress_can_still_be_stopped():
    ratings, before = kc.Ratings.from_frame([[1, 2, 2], [1, 1, 1], [2, 2, 1]]), sys.gettrace()
    with pytest.raises(server.OutOfTime), server.interruptible(seconds=0.01):
        while True:
            kc.without_each_rater(ratings, kc.light_kappa)
    assert sys.gettrace() is before
