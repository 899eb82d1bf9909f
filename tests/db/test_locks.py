import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphwords.db import BusyError, connect, locks
from graphwords.errors import DatabaseError

HOLD = """
import sys
from graphwords.db import connect
with connect(sys.argv[1]).writer_lock():
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture(params=["folder", "uri"])
def target(request, server, server_uri):
    return str(server.folder) if request.param == "folder" else server_uri


def take(database, wait):
    with database.writer_lock(wait=wait):
        return True


def test_a_second_writer_is_refused_until_the_first_has_left(target):
    with connect(target) as first, connect(target) as second:
        with first.writer_lock():
            assert take(first, wait=False)
            first.write("CREATE INDEX while_locked IF NOT EXISTS FOR (n:Note) ON (n.text)")
            first.write("DROP INDEX while_locked")
            with pytest.raises(BusyError):
                take(second, wait=False)
            with ThreadPoolExecutor(1) as other_thread, pytest.raises(BusyError):
                other_thread.submit(take, first, wait=False).result()
        assert take(second, wait=False)
        assert first.read("MATCH (n) RETURN n") == []


def test_a_waiting_writer_gives_up_or_follows_a_killed_one(target, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "graphwords")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, target], **pipes) as holder, connect(target) as database:
        assert holder.stdout.readline().strip() == b"held"
        with monkeypatch.context() as patch:
            patch.setattr(locks, "WAIT_SECONDS", 0.1)
            with pytest.raises(BusyError, match="Try again"):
                take(database, wait=True)
        assert "waiting" in caplog.text
        threading.Timer(0.3, holder.kill).start()
        assert take(database, wait=True)


def test_a_writer_that_lost_its_lock_writes_no_more(server_uri, database):
    with connect(server_uri) as writer, writer.writer_lock():
        database.write(
            """SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.graphwords_lock IS NOT NULL
            TERMINATE TRANSACTIONS id YIELD message RETURN message"""
        )
        with pytest.raises(DatabaseError, match="keeps other writers out"):
            writer.write("CREATE (:Note)")
    assert database.read("MATCH (n) RETURN n") == []
