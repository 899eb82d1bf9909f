"""What the benchmarks share: the corpora, timing beside a peer, and a verdict on each ratio."""

import gzip
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path


def corpus_file(name: str) -> Path:
    """The corpora's folder is the benchmark's first argument."""
    if len(sys.argv) < 2:
        sys.exit("Give the folder of corpora: python -m benchmarks.NAME FOLDER [PART]...")
    return Path(sys.argv[1]).resolve() / f"{name}.jsonl.gz"


def read_corpus(name: str) -> list[dict]:
    with gzip.open(corpus_file(name), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def with_fresh_words(texts: list[str], copies: int) -> list[str]:
    """Copies of some texts. Every tenth word of a copy is its own, so the vocabulary grows as a real one does."""
    grown = list(texts)
    for copy in range(1, copies):
        for text in texts:
            words = text.split(" ")
            words[copy::10] = [f"{word}x{copy}" for word in words[copy::10]]
            grown.append(" ".join(words))
    return grown


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def best_seconds(*jobs: Callable[[], object], repeats: int = 3) -> list[float]:
    """Each job's fastest run. They take turns, so that a busy moment does not fall on one alone."""
    return [min(own) for own in zip(*([seconds(job) for job in jobs] for _ in range(repeats)), strict=True)]


def report(
    work: str, top: float, bottom: float, unit: str, least: float | None = None, most: float | None = None
) -> None:
    """Print the ratio of two measurements against its target."""
    ratio = top / bottom
    met = ratio >= least if least else ratio <= (most or 0)
    target = f"at least {least:g}" if least else f"at most {most:g}"
    print(
        f"{work:62} {top:9.4g} / {bottom:<9.4g} {unit:3} {ratio:6.2f}x  {target:13} {'met' if met else 'MISSED'}",
        flush=True,
    )


def run_parts(*parts: Callable[[], None]) -> None:
    """Run the parts that the arguments after the folder name, or else all."""
    for part in parts:
        if part.__name__ in (sys.argv[2:] or [part.__name__]):
            part()
