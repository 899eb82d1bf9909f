"""`features --parts` on a cluster of two processes whose memory is smaller than the corpus, and its rates."""

import tempfile
from pathlib import Path

import polars as pl
import psutil
from distributed import Client, LocalCluster

from benchmarks.timing import read_corpus, report, run_parts, with_fresh_words
from graphwords.corpus import cluster
from graphwords.settings import Settings
from graphwords.text import Tokenizer

WORKERS, WORKER_BYTES = 2, 600_000_000
FILES_A_COPY, VARIANTS = 4, 2


def write_corpus(folder: Path, least_bytes: float) -> tuple[list[str], int, int]:
    """Parquet files of 20ng over and over, with their bytes of text and their tokens."""
    rows = read_corpus("20ng")
    texts = with_fresh_words([row["text"] for row in rows], VARIANTS)
    whole = pl.DataFrame({"text": texts, "label": [row["label"] for row in rows] * VARIANTS})
    pieces = list(whole.sample(fraction=1, shuffle=True, seed=0).iter_slices(len(rows) // FILES_A_COPY + 1))
    counts = [len(Tokenizer(Settings()).encode(piece["text"].to_list()).ids) for piece in pieces]
    paths, size, tokens = [], 0, 0
    while size < least_bytes:
        turn = len(paths) % len(pieces)
        paths.append(str(folder / f"{len(paths):05}.parquet"))
        pieces[turn].write_parquet(paths[-1])
        size += int(pieces[turn]["text"].str.len_bytes().sum())
        tokens += counts[turn]
    return paths, size, tokens


def cpu_seconds() -> float:
    """Of the client, the scheduler in its process, and the workers."""
    return sum(sum(own.cpu_times()[:2]) for own in [psutil.Process(), *psutil.Process().children(recursive=True)])


def measure(scheme: str, least_bytes: float) -> int:
    web = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        tempfile.TemporaryDirectory() as scratch,
        LocalCluster(
            n_workers=WORKERS,
            threads_per_worker=1,
            memory_limit=WORKER_BYTES,
            host="127.0.0.1",
            local_directory=scratch,
            scheduler_kwargs=web,
        ) as workers,
        Client(workers) as client,
    ):
        folder, address, options = Path(scratch), workers.scheduler_address, {"scheme": scheme}
        paths, size, tokens = write_corpus(folder, least_bytes)
        first = set(client.nthreads())
        cluster.write_parts(address, paths[:WORKERS], str(folder / "warm"), options)
        start = cpu_seconds()
        documents, terms, _ = cluster.write_parts(address, paths, str(folder / "X"), options)
        spent, written = cpu_seconds() - start, sum(path.stat().st_size for path in (folder / "X").iterdir())
        print(
            f"{scheme}: {len(paths)} files, {size / 1e9:.2f} GB, {documents:,} documents, {tokens:,} tokens, "
            f"{terms:,} terms; {spent:.0f} CPU s, {spent / tokens * 1e6:.2f} a million tokens; "
            f"{written / tokens:.1f} bytes written a token; {len(first - set(client.nthreads()))} workers lost",
            flush=True,
        )
    return size


def memory() -> None:
    limit = WORKERS * WORKER_BYTES
    report("text / the workers' joint memory limit", measure("tw-icw", 1.02 * limit) / 1e9, limit / 1e9, "GB", least=1)


def rates() -> None:
    for scheme in ("tw-idf", "tw-icw-lw"):
        measure(scheme, 70_000_000)


if __name__ == "__main__":
    run_parts(memory, rates)
