"""The counts that questions make in texts are those of the kernels, which wrote the store."""

import random

import numpy as np
import pytest

from graphwords.graph import tallies
from graphwords.graph.graphs import Graphs
from graphwords.graph.groups import Groups
from graphwords.settings import COLUMN_BREAK, Settings
from graphwords.text import Tokenizer, light
from graphwords.text.format_1 import FORMAT_1_TOKEN

PARTS = [
    *("bag", "Bags", "lost", "the", "U.S", "@Ann", "'s", "’s", "http://t.co/x", "a@b.org", "5p.m.", "1,000", "C++"),
    *(
        "&amp;",
        "&#10;",
        "＠",
        "café",
        "ΟΔΟΣ",
        "İ",
        "ﬁn",
        "好吃的东西",
        "😀",
        "\u200d",
        "\u0301",
        "\u00ad",
        "<b>",
        "x" * 300,
    ),
    *(*".,-_/!\t\n\r\x00\x0b\x1c\x85\u00a0\u2028", "-\n", COLUMN_BREAK, *" " * 15),
]
OPTIONS = [
    {},
    {"directed": True, "window": 5, "lowercase": False},
    {"stem": True, "boundary": "sentence", "window": 2},
    {"stop_words": ("the",), "phrases": ("lost bag",), "html": True},
    {"token_pattern": FORMAT_1_TOKEN},
    {"token_pattern": r"\w+ \w+"},
]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("size", [0, 1, 600])
def test_texts_give_the_tokens_and_counts_of_the_kernels(options, size, monkeypatch):
    monkeypatch.setattr(light, "_BLOCK_CHARACTERS", 5_000)
    monkeypatch.setattr(tallies, "_KEYS_A_BATCH", 500)
    rng, settings = random.Random(size), Settings(**options)
    texts = ["", *("".join(rng.choices(PARTS, k=rng.randrange(25))) for _ in range(size))]
    tokens, wanted = light.LightTokenizer(settings).encode(texts), Tokenizer(settings).encode(texts)
    assert tokens.terms == wanted.terms
    assert (tokens.ids.tolist(), tokens.offsets.tolist()) == (wanted.ids.tolist(), wanted.offsets.tolist())

    graph = Graphs(wanted, Groups.union(np.arange(len(texts))), settings)
    edges = graph.edges()
    keys = graph.terms[edges.sources].astype(np.int64) * len(wanted.terms) + graph.terms[edges.targets]
    assert rows(*tallies.tally_terms(tokens)) == sorted(rows(graph.terms, graph.documents, graph.counts))
    assert rows(*tallies.tally_edges(tokens, settings)) == sorted(rows(keys, edges.documents, edges.counts))


def rows(*columns):
    return np.column_stack(columns).tolist()
