import threading

import pandas as pd
import pytest

from graphwords.notes import note, with_notes
from graphwords.threads import map_threads, stream_threads, together


@pytest.mark.parametrize("n_jobs", [1, 2, 5])
def test_each_item_is_done_once_and_comes_back_in_order(n_jobs):
    done = []
    found = map_threads(lambda item: done.append(item) or -item, range(500), n_jobs)
    assert (found, sorted(done)) == ([-item for item in range(500)], list(range(500)))


def test_as_many_threads_work_at_once_as_were_asked_for():
    meeting = threading.Barrier(3, timeout=30)
    threads = map_threads(lambda _: (meeting.wait(), threading.get_ident())[1], range(3), 3)
    assert len(set(threads)) == 3


def test_the_error_of_the_first_item_is_raised_though_a_later_one_failed_sooner():
    failed = threading.Event()

    def fail(item):
        failed.set() if item else failed.wait(30)
        raise ValueError(f"item {item}")

    with pytest.raises(ValueError, match="item 0"):
        map_threads(fail, range(2), 2)


def test_a_stream_that_is_given_up_leaves_no_thread():
    before = set(threading.enumerate())
    stream = stream_threads(abs, range(100), 2)
    assert next(stream) == 0
    stream.close()
    assert set(threading.enumerate()) <= before


def test_jobs_run_together_and_their_notes_reach_the_answer():
    meeting = threading.Barrier(3, timeout=30)

    def job():
        note("From job %d.", meeting.wait())
        return 1

    answer = with_notes(lambda: pd.Series(together(job, job, job)))
    assert (answer.tolist(), sorted(answer.attrs["notes"])) == ([1, 1, 1], [f"From job {n}." for n in range(3)])
