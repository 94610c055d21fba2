"""Seeded studies in many shapes: none is misread in silence."""

import pytest

from tests.reading import exports
from tests.reading.exports import Panel, clicks_needed, saved


def clicks(shape, seeds):
    written = (shape(Panel(seed)) for seed in seeds)
    return [clicks_needed([*map(saved, files)], truth) for files, truth in written]


@pytest.mark.parametrize("shape", exports.STATED)
def test_a_file_that_states_its_layout_needs_no_answer(shape):
    assert set(clicks(shape, range(10))) == {0}


@pytest.mark.parametrize("shape", exports.OFFERED)
def test_an_everyday_file_is_offered_the_right_plan(shape):
    assert set(clicks(shape, range(6))) <= {0, 1}


@pytest.mark.parametrize("shape", exports.TO_POINT_OUT)
def test_a_hard_file_is_never_read_wrongly_unasked(shape):
    assert -1 not in clicks(shape, range(6))
