"""Runs on several processes."""

import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc

import joblib
import psutil
import pytest
from distributed import Client, LocalCluster

from trickrules import TrickrulesError, bots, lab, napoleon, qk

JP = napoleon.JAPANESE


def experiments(jobs):
    """Both games, with chance in the bots, a user's own power, and a measure in floats."""
    power = napoleon.Power("last", lambda trick: trick.cards[-1] if trick.number == 3 else None)
    measures = {"third": lambda state: len(state.actions) / 3}
    shared = {"games": 12, "seed": 7, "jobs": jobs, "measures": measures}
    return (
        lab.compare(JP, JP.with_power(power), bots={1: bots.random}, **shared),
        lab.simulate(qk.STANDARD.replace(hand_size=7), bots={1: bots.random}, **shared),
    )


def processes(jobs):
    run = lab.simulate(JP, games=4, seed=1, jobs=jobs, measures={"pid": lambda _: os.getpid()})
    return {row["pid"] for row in run.rows}


@pytest.fixture(scope="module")
def on_one_job():
    return experiments(1)


def test_two_jobs_give_the_same_rows_and_figures(on_one_job):
    assert experiments(2) == on_one_job
    assert os.getpid() not in processes(2)


def test_threads_give_the_same(on_one_job):
    with joblib.parallel_config(backend="threading"):
        assert experiments(2) == on_one_job


def test_a_back_end_that_cannot_stream_gives_the_same():
    class AllAtOnce(joblib.parallel.ThreadingBackend):
        supports_return_generator = False  # like "multiprocessing", which would fork pytest

    expected = lab.simulate(JP, games=4, seed=1)
    with joblib.parallel_config(backend=AllAtOnce()):
        assert lab.simulate(JP, games=4, seed=1, jobs=2) == expected


def test_a_dask_cluster_gives_the_same_with_no_change_of_code(on_one_job):
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # Even with no dashboard the scheduler serves HTTP, by default on every interface.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **local) as it,
        Client(it) as client,
        joblib.parallel_config(backend="dask"),
    ):
        assert experiments(1) == on_one_job
        assert processes(1) <= set(client.run(os.getpid).values())
        with pytest.raises(lab.BotError, match="seat 3"):
            lab.simulate(JP, games=2, seed=1, bots={3: lambda view, rng: "bid 3H"})
        lock = threading.Lock()
        with pytest.raises(TrickrulesError, match="cannot be pickled"):
            lab.simulate(JP, games=2, seed=1, measures={"locked": lambda _: lock.locked()})


def test_a_workers_bot_error_arrives_whole():
    with pytest.raises(lab.BotError, match="seat 3") as caught:
        lab.simulate(JP, games=4, seed=1, jobs=2, bots={3: lambda view, rng: "bid 3H"})
    assert (caught.value.seat, caught.value.ruling.rule) == (3, "napoleon.bid")


def test_a_bot_that_cannot_be_sent_says_so():
    lock = threading.Lock()
    with pytest.raises(TrickrulesError, match="cannot be pickled"):
        lab.simulate(JP, games=4, seed=1, jobs=2, bots=lambda view, rng: lock and "pass")


def test_a_worker_that_dies_is_explained():
    with pytest.raises(TrickrulesError, match="worker process was killed"):
        lab.simulate(JP, games=4, seed=1, jobs=2, measures={"fatal": lambda _: os._exit(9)})


def test_memory_stays_flat_without_rows():
    def peak(games, rows):
        tracemalloc.start()
        lab.simulate(JP, games=games, seed=1, bots=lambda *_: napoleon.Pass(), rows=rows)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    lab.simulate(JP, games=1, seed=1)  # loads SciPy
    cost_of_rows = peak(1000, True) - peak(100, True)
    assert peak(1000, False) - peak(100, False) < cost_of_rows / 4


def test_the_progress_bar_is_shown_only_if_asked_for(capsys):
    lab.simulate(JP, games=3, seed=1)
    assert capsys.readouterr() == ("", "")
    lab.simulate(JP, games=3, seed=1, progress=True)
    assert "/3" in capsys.readouterr().err


ENDLESS_RUN = """
import os, signal
from trickrules import bots, lab, napoleon

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    say_pid = lambda state: os.write(1, b"%d\\n" % os.getpid())
    options = {"games": 10**8, "seed": 1, "jobs": 2, "bots": bots.random}
    lab.simulate(napoleon.JAPANESE, measures={"pid": say_pid}, **options)
except KeyboardInterrupt:
    os.write(1, b"stopped\\n")
    input()  # stay alive, as a notebook does
"""


def ends(process):
    """An orphan stays a zombie where nothing reaps it, as in a container."""
    for _ in range(300):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_worker_behind(stop):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS_RUN], **pipes) as parent:
        try:
            pids = set()
            while len(pids) < 2:
                pids.add(int(parent.stdout.readline()))
            workers = list(map(psutil.Process, pids))
            parent.send_signal(stop)
            if stop == signal.SIGINT:
                assert "stopped\n" in parent.stdout
                assert parent.poll() is None
            assert all(map(ends, workers))
            parent.communicate("\n")
        finally:
            parent.kill()
