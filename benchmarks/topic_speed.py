"""From raw text to topics, beside BERTopic: python -m benchmarks.topic_speed CORPORA [PART]...

The parts are `airline`, `stackoverflow` and `growth`; each starts a server. BERTopic runs in the Python that
BERTOPIC_PYTHON names, or else in this one. Both sides are warm: compiled, with the model in memory.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from benchmarks.timing import read_corpus, report, run_parts, seconds
from benchmarks.topics import found_in
from graphwords import Corpus
from graphwords.meaning import load_encoder, prose
from graphwords.settings import Settings
from graphwords.text import Tokenizer

_SAMPLE = 8_000
_WARM_UP = 1_000


def sample(name: str) -> list[str]:
    return [row["text"] for row in random.Random(0).sample(read_corpus(name), _SAMPLE)]


def peer_seconds(texts: list[str]) -> float:
    command = [os.environ.get("BERTOPIC_PYTHON", sys.executable), "-P", Path(__file__).with_name("bertopic_peer.py")]
    done = subprocess.run(command, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True)
    return float(done.stdout.split()[-1])


def in_memory(texts: list[str]) -> None:
    found_in(texts, load_encoder().encode(prose(Tokenizer(Settings()), texts)))


def stored_seconds(corpus: Corpus, texts: list[str]) -> tuple[float, float]:
    """The time to load the texts, and that of their first `topics`."""
    # This leaves no vector to be carried over. A drop would restart the server.
    corpus.load(pd.DataFrame({"text": ["nearly nothing"]}), replace=True)
    return seconds(lambda: corpus.load(pd.DataFrame({"text": texts}), replace=True)), seconds(corpus.topics)


@contextmanager
def warm_corpus() -> Iterator[Corpus]:
    with tempfile.TemporaryDirectory() as folder, Corpus(Path(folder, "db")) as corpus:
        try:
            corpus.load(pd.DataFrame({"text": sample("banking77")[:_WARM_UP]}))
            corpus.topics()
            yield corpus
        finally:
            corpus.stop()


def beside_the_peer(name: str) -> None:
    texts = sample(name)
    theirs = peer_seconds(texts)
    with warm_corpus() as corpus:
        load, topics = stored_seconds(corpus, texts)
    report(f"{name}: BERTopic / ours in memory", theirs, seconds(lambda: in_memory(texts)), "s", least=2)
    report(f"{name}: BERTopic / ours on a loaded corpus, stored", theirs, topics, "s", least=2)
    report(f"{name}: BERTopic / ours with the load", theirs, load + topics, "s", least=2)


def airline() -> None:
    beside_the_peer("airline")


def stackoverflow() -> None:
    beside_the_peer("stackoverflow")


def growth() -> None:
    """40,000 short texts of three corpora and a tenth of them, each on a loaded corpus."""
    texts = [row["text"] for name in ("airline", "banking77", "stackoverflow") for row in read_corpus(name)]
    many = random.Random(0).sample(texts, 40_000)
    with warm_corpus() as corpus:
        once, tenfold = (stored_seconds(corpus, part)[1] for part in (many[::10], many))
    report("stored topics: ten times the documents / once", tenfold, once, "s", most=12)


if __name__ == "__main__":
    run_parts(airline, stackoverflow, growth)
