"""Whole commands beside those of version 0.1.0, in the same run: python -m benchmarks.release CORPORA."""

import compileall
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pandas as pd

from benchmarks.timing import corpus_file, read_corpus, report, run_parts, seconds, with_fresh_words
from graphwords.db import ManagedServer

RELEASE = "488e1ed"
ROOT = Path(__file__).parents[1]
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
LARGE_STORE_COMMANDS = [
    "neighbors bag --where airline=United",
    "compare --pairs --where airline=United",
    "compare --across week",
    "topics",
]
NEW_COMMANDS = {
    "documents --limit 20 --where 'match=bag* OR luggage'": 2,
    """documents --limit 20 --where 'match="on hold"'""": 2,
    "codebook --across airline": 2,
    "codebook --across label": 2,
    "rising": 5,
}


@cache
def versions() -> tuple[Path, Path]:
    """The folders that hold this version and the release, each with its kernels compiled."""
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, WORK / "release"], check=True)
    subprocess.run(["git", "-C", WORK / "release", "checkout", "--quiet", RELEASE], check=True)
    for version in (ROOT, WORK / "release"):
        compileall.compile_dir(version / "graphwords", quiet=1)  # as an installer does
        with folder() as db:
            run(version, "demo", "--db", db)
            run(version, "topics", "--db", db)
            run(version, "load", corpus_file("cranfield"), "--replace", "--db", db)  # through the importer
    return ROOT, WORK / "release"


def run(version: Path, *arguments: object, **environment: str) -> float:
    command = [sys.executable, "-m", "graphwords", "-q", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(version)} | environment
    return seconds(lambda: subprocess.run(command, cwd=WORK, env=environment, stdout=subprocess.DEVNULL, check=True))


@contextmanager
def folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=WORK) as parent:
        try:
            yield Path(parent) / "corpus.db"
        finally:
            ManagedServer(Path(parent) / "corpus.db").stop(gracefully=False)


def saved(table: pd.DataFrame) -> Path:
    table.to_json(WORK / "input.jsonl", orient="records", lines=True)
    return WORK / "input.jsonl"


def compare(times: list[list[float]], targets: dict[str, float]) -> None:
    for (work, most), ours, released in zip(targets.items(), *times, strict=True):
        report(f"{work} / the release", ours, released, "s", most=most)


def airline() -> None:
    times = []
    for version in versions():
        with folder() as db:
            load = run(version, "load", corpus_file("airline"), "--no-split", "--db", db)
            run(version, "topics", "--db", db)
            times.append([load, min(run(version, "delete", name, "--yes", "--db", db) for name in (1, 2))])
    compare(times, {"airline: first load": 0.7, "deleting one document, with topics kept": 0.5})


def newsgroups() -> None:
    added = pd.DataFrame(read_corpus("20ng")[::188][:100]).drop(columns="split")
    more = saved(added.assign(id="new" + added["id"], text=with_fresh_words(list(added["text"]), 2)[100:]))
    times = []
    for version in versions():
        with folder() as db:
            times.append([run(version, "load", file, "--no-split", "--db", db) for file in (corpus_file("20ng"), more)])
    compare(times, {"20ng: first load": 0.85, "adding 100 documents": 0.5})


def bolt() -> None:
    reviews, times = saved(pd.DataFrame(read_corpus("amazon")[::8])[["id", "text", "label"]]), []
    for version in versions():
        with folder() as db:
            (server := ManagedServer(db)).start()
            uri = server.status()["bolt"]
            times.append([run(version, "load", reviews, "--db", uri, NEO4J_PASSWORD=server.password)])
    compare(times, {"1,000 reviews over Bolt, new server": 0.6})


def large() -> None:
    """Each version asks a store of its own. The commands that the release lacks are set against `stats`."""
    tweets = pd.DataFrame(read_corpus("airline"))
    table = pd.concat([tweets] * 10).assign(text=with_fresh_words(list(tweets["text"]), 10))
    source, times = saved(table.assign(id=range(len(table)))), []
    for version in versions():
        with folder() as db:

            def timed(command: str, repeats: int = 2, version: Path = version, db: Path = db) -> float:
                return min(run(version, *shlex.split(command), "--db", db) for _ in range(repeats))

            run(version, "load", source, "--no-split", "--db", db)
            timed("topics --no-meaning" if version == ROOT else "topics", 1)
            times.append([*map(timed, LARGE_STORE_COMMANDS), timed("hide flight", 1)])
            if version == ROOT:
                timed("codebook add bags --where has=bag,luggage", 1)
                stats = timed("stats", 3)
                for command, most in NEW_COMMANDS.items():
                    report(f"ten times airline: {command} / stats", timed(command), stats, "s", most=most)
    compare(times, {f"ten times airline: {command}": 0.4 for command in [*LARGE_STORE_COMMANDS, "hide"]})


def evaluate() -> None:
    source = saved(pd.DataFrame(read_corpus("reuters-modapte")).drop(columns="split"))
    compare([[run(version, "evaluate", source)] for version in versions()], {"evaluate on 90 labels": 0.25})


if __name__ == "__main__":
    run_parts(airline, newsgroups, bolt, large, evaluate)
