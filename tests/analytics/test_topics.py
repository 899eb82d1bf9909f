import json
import logging
import random

import networkx as nx
import pandas as pd
import pytest
from click.testing import CliRunner

from graphwords import Corpus, GraphwordsError
from graphwords.analytics.selection import select
from graphwords.analytics.topics import picture, topical_terms
from graphwords.cli import main
from tests.conftest import empty

THEMES = {
    "power": ["battery", "drain", "cold", "charger", "overnight", "socket"],
    "access": ["login", "loop", "password", "reset", "session", "code"],
    "post": ["courier", "parcel", "delay", "tracking", "depot", "driver"],
}


def tickets():
    """30 on power in January, 24 on access in February, 18 on post in both, and 2 on nothing."""
    dice = random.Random(1)
    kinds = [("power", 1)] * 30 + [("access", 2)] * 24 + [("post", 1), ("post", 2)] * 9
    rows = [("the " + " ".join(dice.sample(THEMES[kind], 4)), kind, f"2026-0{month}-10") for kind, month in kinds]
    table = pd.DataFrame([*rows, *[("the end", "other", "2026-01-10")] * 2], columns=["text", "label", "date"])
    return table.assign(id=[f"T-{row}" for row in table.index], kind=["terms", "b"] * 37)


def stored(corpus):
    queries = (
        "MATCH (n:Term|Document) WHERE n.topic IS NOT NULL RETURN coalesce(n.id, n.text), n.topic",
        "MATCH (a)-[edge:ASSOCIATED]->(b) RETURN a.text, b.text, edge.score, edge.documents",
    )
    return [sorted(corpus.cypher(query).itertuples(index=False, name=None)) for query in queries]


@pytest.fixture(scope="module")
def corpus(server):
    """Tests that change it put it back."""
    with Corpus(server.folder) as opened:
        empty(opened.database)
        opened.load(tickets())
        opened.topics(meaning=False)
        yield opened


def test_topics_are_the_themes_by_size(corpus, caplog):
    with caplog.at_level(logging.INFO, "graphwords"):
        table = corpus.topics(quotes=5)
    assert table[["topic", "documents"]].to_numpy().tolist() == [[1, 30], [2, 24], [3, 18]]
    assert list(map(set, table["terms"])) == list(map(set, THEMES.values()))
    assert "3 topics; 2 documents with none." in caplog.text
    texts = tickets().set_index("id")
    for row, theme in zip(table.itertuples(), THEMES, strict=True):
        assert len(set(row.quotes)) == 5
        assert texts.loc[row.quote_ids, "text"].tolist() == row.quotes
        assert set(texts.loc[row.quote_ids, "label"]) == {theme}


def test_kept_topics_are_only_read(corpus):
    generation = "MATCH (corpus:Corpus) RETURN corpus.generation"
    before = corpus.cypher(generation)
    corpus.topics(resolution=1)
    assert corpus.cypher(generation).equals(before)


def test_a_selection_counts_the_same_topics(corpus):
    table = corpus.topics(since="2026-02-01")
    assert table[["topic", "documents", "share"]].to_numpy().tolist() == [[2, 24, 24 / 33], [3, 9, 9 / 33]]
    assert corpus.topics(where="topic=3", limit=1)["topic"].tolist() == [3]
    assert corpus.topics(since="2030-01-01").empty


def test_across_shows_who_raises_a_topic_and_which_is_growing(corpus):
    assert corpus.topics(across="kind")[["kind=b", "kind=terms"]].to_numpy().tolist() == [[15, 15], [12, 12], [9, 9]]
    months = corpus.topics(across="month", shares=True)
    assert months["2026-01"].tolist() == [30 / 41, 0, 9 / 41]
    assert months["change"].tolist() == pytest.approx([-30 / 41, 24 / 33, 9 / 33 - 9 / 41])
    weeks = corpus.topics(across="week")
    assert list(weeks.attrs["groups"].values()) == [41, 0, 0, 0, 0, 33]
    assert weeks["2026-02-09"].tolist() == [0, 24, 9]


@pytest.mark.parametrize("budget", [1, 6, 15, 60])
def test_a_picture_keeps_its_budget_and_has_no_islands_within_a_topic(corpus, budget):
    nodes, edges = corpus.answer(lambda view: picture(select(view), budget))
    drawn, kept = set(edges.itertuples(index=False, name=None)), set(stored(corpus)[1])
    assert drawn <= kept
    assert len(drawn) == len(edges) == min(budget, len(kept))
    graph = nx.from_pandas_edgelist(edges)
    assert set(graph) == set(nodes["term"])
    assert nx.number_connected_components(graph) == nodes["topic"].nunique() == min(budget, 3)


def test_a_selections_picture_and_topical_terms_have_its_own_counts(corpus):
    words = [set(text.split()) for text in tickets().query("date > '2026-02'")["text"]]
    nodes, edges = corpus.answer(lambda view: picture(select(view, since="2026-02")))
    assert set(nodes["topic"]) == {2, 3}
    assert edges["documents"].tolist() == [sum({a, b} <= own for own in words) for a, b, *_ in edges.to_numpy()]
    topical = corpus.answer(lambda view: topical_terms(view, select(view, where="kind=b")))
    odd = [text.split() for text in tickets()["text"][1::2]]
    assert len(topical) > 0
    assert topical["documents"].tolist() == [sum(term in own for own in odd) for term in topical["term"]]


def test_the_command_prints_tables_and_rows(corpus, server):
    def run(*arguments):
        return CliRunner().invoke(main, ["topics", "--db", str(server.folder), *arguments], catch_exceptions=False)

    assert [row["documents"] for row in json.loads(run("--format", "json").stdout)] == [30, 24, 18]
    assert run("--quotes", "2").stdout.count("“") == 6
    assert "█" + " " * 30 + "▁" in run("--across", "day").stdout
    assert run("--across", "week", "--since", "2026-02").exit_code == 0
    assert "--resolution" in run("--resolution", "nan").stderr


@pytest.mark.parametrize(
    "options",
    [
        {"resolution": 0},
        {"quotes": -1},
        {"shares": True},
        {"limit": 0},
        {"number": 0},
        {"merge": "1,1"},
        {"rename": "x"},
        {"refit": True, "split": 1},
        {"encoder": "x", "meaning": False},
        {"refit": False, "meaning": True},
    ],
)
def test_bad_options_are_refused_by_name(corpus, options):
    with pytest.raises(GraphwordsError, match=f"--{next(iter(options))}"):
        corpus.topics(**options)


def test_a_hidden_word_leaves_its_topic_and_comes_back(corpus):
    before, listed = stored(corpus), corpus.topics()
    corpus.hide(["battery"])
    assert not any("battery" in row for rows in stored(corpus) for row in rows)
    assert stored(corpus)[0] == [row for row in before[0] if row[0] != "battery"]
    assert set(corpus.topics()["terms"][0]) == set(THEMES["power"][1:])
    corpus.hide(THEMES["power"])
    assert corpus.topics()[["topic", "name", "documents"]].equals(listed[["topic", "name", "documents"]])
    corpus.unhide(THEMES["power"])
    assert corpus.topics().equals(listed)
    corpus.to_networkx(topics=True)
    assert stored(corpus) == before


def test_a_name_selects_its_topic_and_heads_its_column(corpus):
    names = corpus.topics()["name"].tolist()
    assert [len(corpus.documents(f"topic={name.upper()}")) for name in names] == [30, 24, 18]
    assert len(corpus.documents(f'topic!="{names[0]}",2')) == 20
    assert list(corpus.trend(across="topic"))[4:] == [*names, "(none)"]
    with pytest.raises(GraphwordsError, match=names[1]):
        corpus.terms(where=f"topic={names[1]}x")


def test_a_topic_that_mirrors_a_column_is_pointed_out(corpus):
    notes = " ".join(corpus.topics().attrs["notes"])
    assert "Topics 1 (label=power), 2 (label=access), 3 (label=post) mirror the column label" in notes
    assert "column kind" not in notes
    assert "from the word graph" in notes
