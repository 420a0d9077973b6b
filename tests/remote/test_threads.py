import threading
from unittest import mock

import pytest

from provisioner.engine import threads

FLEET = range(threads.AT_ONCE * 3)


def test_a_busy_controller_starts_a_host_only_when_another_has_ended(monkeypatch):
    may_end, alive, done = threading.Semaphore(0), [], []

    def host():
        may_end.acquire()
        done.append(threading.current_thread().name)

    def busy_until_one_ends():
        running = [thread for thread in threading.enumerate() if thread.name.startswith("paced")]
        alive.append(len(running))
        may_end.release()
        while all(thread.is_alive() for thread in running):
            running[0].join(0.001)
        return False

    monkeypatch.setattr(threads, "is_cpu_idle", busy_until_one_ends)
    work = {f"paced{number}": host for number in FLEET}
    threads.in_threads(work | {"last": lambda: may_end.release(len(FLEET))})
    assert set(alive) == {threads.AT_ONCE} and sorted(done) == sorted(work)


@pytest.mark.parametrize("idle", [True, False])
def test_hosts_that_wait_for_each_other_all_start_however_busy_the_process_is(idle):
    meeting, met = threading.Barrier(len(FLEET), timeout=30), []
    with mock.patch.object(threads, "is_cpu_idle", return_value=idle):
        threads.in_threads({f"paced{number}": lambda: met.append(meeting.wait()) for number in FLEET})
    assert sorted(met) == list(FLEET)
