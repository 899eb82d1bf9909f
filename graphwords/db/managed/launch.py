"""Launching a managed server's Java process and waiting until its database answers."""

import logging
import re
import shlex
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from graphwords.db.driver import Login, explain, failures, open_driver
from graphwords.db.managed import java, process
from graphwords.db.managed.archive import archive_flag, build_soon
from graphwords.db.managed.browser_jar import browser_jar
from graphwords.db.managed.configuration import MEGABYTE, STARTED, configure, server_settings
from graphwords.errors import DatabaseError
from graphwords.queries import cypher

LOG = "server.log"
_START_SECONDS = 1800  # Recovering a large store after a crash is slow.
_LEAST_FREE_MEGABYTES = 64
_FLAGS = (
    # Keep the optimising compiler away from code that runs only while the server starts.
    "-XX:Tier4InvocationThreshold=50000",
    "-XX:Tier4MinInvocationThreshold=6000",
    "-XX:Tier4CompileThreshold=150000",
    "-XX:Tier4BackEdgeThreshold=200000",
    # Compiling takes a third of a young server's time, and half as long with less inlining.
    "-XX:MaxInlineLevel=6",
    "-XX:FreqInlineSize=100",
    "-XX:InlineSmallCode=600",
    *["-XX:+UseTransparentHugePages"] * (sys.platform == "linux"),
    # End, and say so, when the heap is so full that little but collecting gets done.
    "-XX:GCTimeLimit=80",
    "-XX:GCHeapFreeLimit=10",
)


def launch(
    folder: Path, name: str, jars: Path, ports: dict[str, int], heap: int, page_cache: int, discard: bool
) -> int:
    """Start the server, wait until it listens, and return its pid. Sizes are in megabytes."""
    free = shutil.disk_usage(folder).free // MEGABYTE
    if free < _LEAST_FREE_MEGABYTES:
        raise DatabaseError(f"The disk that holds {name} is full ({free} MB free). Make room and try again.")
    check_logs(folder, name, discard)
    configure(folder, server_settings(ports, heap, page_cache))
    # A copy, since Neo4j's settings cannot hold every path that the cache may have.
    shutil.rmtree(folder / "plugins", ignore_errors=True)
    shutil.copytree(jars / "plugins", folder / "plugins")
    with (folder / LOG).open("wb") as log:
        command = [
            *java.command(jars, browser_jar(jars, folder / "conf").relative_to(folder)),
            *process.tags(folder, ports),
            *_FLAGS,
            archive_flag(jars),
            f"-Xmx{heap}m",
            f"-Xms{min(heap, 1024)}m",
            process.MAIN_CLASS,
            f"--home-dir={folder}",
            f"--config-dir={folder / 'conf'}",
            "--console-mode",
        ]
        pid = java.detach(command, folder, log)
    await_start(folder, name, pid)
    build_soon(jars)
    return pid


def check_logs(folder: Path, name: str, discard: bool) -> None:
    """Refuse to recover from a log that has lost committed writes, unless they may be discarded."""
    from graphwords.db.managed.transaction_log import mend

    for database in ("neo4j", "system"):
        if not (damage := mend(folder / "data/transactions" / database, discard)):
            continue
        since = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(damage.since))
        lost = f"{damage.transactions:,} or more committed transactions, from {since} on"
        if not discard:
            raise DatabaseError(
                f"The log {damage.path} is damaged, and a start would lose {lost}. Nothing was changed. "
                "Check the disk, then restore a copy of the folder, or give those writes up with "
                f"`graphwords db start --discard-damaged-log --db {shlex.quote(name)}`."
            )
        logging.getLogger("graphwords").warning(
            "Gave up %s; a copy of the damaged log is in %s. "
            "Move that elsewhere if you want it, run `graphwords rebuild`, and repeat your changes since that time.",
            lost,
            damage.path.parent,
        )


def await_start(folder: Path, name: str, pid: int) -> None:
    """Wait for the log to say that the server listens: until then its port could be another program's."""
    import psutil

    deadline = time.monotonic() + _START_SECONDS
    while STARTED not in read_log(folder):
        try:
            alive = psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            alive = False
        if not alive:
            raise DatabaseError(f"Neo4j did not start in {name}: {cause(read_log(folder))} See {Path(name, LOG)}.")
        if time.monotonic() > deadline:
            raise DatabaseError(f"Neo4j in {name} is still starting; wait, or end it with `graphwords db stop`.")
        time.sleep(0.05)


def check_online(login: Login) -> None:
    """Neo4j reports a start even when its database failed to open."""
    try:
        with open_driver(login) as driver:
            # Most commands begin with this statement, so only a failure pays for compiling the other.
            with suppress(*failures()), driver.session(database=login.database) as session:
                session.run(cypher("manifest/read")).consume()
                return
            with driver.session(database="system") as session:
                status, reason = session.run(cypher("server/database_status")).single(strict=True)
    except failures() as error:
        raise explain(error, login) from error
    if status != "online":
        raise DatabaseError(
            f"The store in {login.name} cannot be opened: {cause(reason)} Check the disk, or restore a copy."
        )


def read_log(folder: Path) -> str:
    return (folder / LOG).read_text(encoding="utf-8", errors="replace")


def cause(output: str) -> str:
    """The root cause in Java's output, as one sentence."""
    lines = [line for line in output.splitlines() if line.strip() and not line[0].isspace()]
    lines = [line for line in lines if not re.match(r"NOTE: |Error: (Could not create|A fatal exception)", line)]
    causes = [line for line in lines if line.startswith("Caused by")] or lines or ["it gave no reason"]
    return re.sub(r"^Caused by: ?(\S+: )?", "", causes[-1])[:300].rstrip(". ") + "."
