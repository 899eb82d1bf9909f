"""The corpora's sentence vectors, kept on disk since encoding takes longer than all that is measured with them.

`python -m benchmarks.vectors CORPORA` fills the cache.
"""

import hashlib
import random
import sqlite3
from collections.abc import Iterable
from contextlib import closing

import numpy as np
from platformdirs import user_cache_path

from benchmarks.timing import read_corpus
from graphwords.meaning import load_encoder, prose
from graphwords.settings import Settings
from graphwords.text import Tokenizer

# How many documents of each corpus are used; None is all. Long texts take ten times as long to encode as short ones.
SAMPLES = dict.fromkeys(("airline", "banking77", "stackoverflow", "cranfield", "subjectivity"))
SAMPLES |= {"r8": 2500, "amazon": 2000, "20ng": 2500, "webkb": 1000, "imdb": 700}


class CachedEncoder:
    """The default encoder, as an object to give as `encoder=`."""

    def encode(self, texts: list[str]) -> np.ndarray:
        keys = [hashlib.blake2b(text.encode(), digest_size=12).digest() for text in texts]
        path = user_cache_path("graphwords", ensure_exists=True) / "benchmark-vectors.sqlite"
        with closing(sqlite3.connect(path, timeout=600)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            found = dict(row for key in keys for row in cache.execute("SELECT * FROM vectors WHERE key = ?", [key]))
            if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in found}:
                new = dict(zip(missing, map(bytes, load_encoder().encode(list(missing.values()))), strict=True))
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
                found |= new
        return np.array([np.frombuffer(found[key], np.float32) for key in keys])


def sampled_rows(name: str) -> list[dict]:
    """A corpus's rows, or its fixed sample."""
    rows = read_corpus(name)
    return random.Random(0).sample(rows, size) if (size := SAMPLES.get(name)) else rows


def text_vectors(texts: Iterable[str]) -> np.ndarray:
    return load_encoder(CachedEncoder()).encode(prose(Tokenizer(Settings()), texts))


def corpus_vectors(name: str) -> tuple[list[dict], np.ndarray]:
    rows = sampled_rows(name)
    return rows, text_vectors(row["text"] for row in rows)


if __name__ == "__main__":
    for name in SAMPLES:
        print(name, len(corpus_vectors(name)[0]), flush=True)
