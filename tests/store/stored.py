"""Reading a whole corpus back, and what a clean load of some rows must have stored."""

import random

import pandas as pd
import pytest

from tests.oracle import centrality, graph_of, random_texts

DEFAULT_SCORES = {"document": ["pagerank", "closeness"], "label": [], "collection": ["pagerank"]}
_OWNER = "coalesce(head([(o)-[:CONTAINS]->(n) | labels(o)[0] + ':' + coalesce(o.id, o.name)]), 'collection')"
USERS_DATA = """
MATCH (d:Document {id: 'd0'}), (t:Term {text: 'w1'})-[e:CO_OCCURS]->(:Term {text: 'w2'})
SET d:Flagged, d.note = 'mine', t.colour = 'red', e.checked = true
CREATE (a:Customer:`Odd ``label` {name: 'a', since: date('2020-01-02'), place: point({latitude: 1, longitude: 2}),
  seen: datetime('2020-01-02T03:04:05.000000006[Europe/Paris]'), wait: duration('P1M2DT3.5S'), at: time('10:00+02:00'),
  none: [], blank: '', scores: [1.5, 2.0], days: [date('2020-01-03')]})-[:WROTE {stars: 2}]->(d),
  (a)-[:CONTAINS]->({unlabelled: true}), (t)-[:SAME_AS]->(t)
"""
USERS_VIEW = """
MATCH (a:Customer:`Odd ``label`)-[w:WROTE]->(d:Document:Flagged), (a)-[:CONTAINS]->(u),
  (t:Term)-[:SAME_AS]->(t)-[e:CO_OCCURS {checked: true}]->(o)
RETURN [k IN ['name', 'since', 'place', 'seen', 'wait', 'at', 'blank'] | toString(a[k])], a.none, a.scores, a.days,
  size(keys(a)), w.stars, d.id, d.note, labels(u), u.unlabelled, t.text, t.colour, o.text
"""


def files_holding(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def frame(rows):
    """`rows` maps each id to its text, labels and split."""
    return pd.DataFrame([(name, *row) for name, row in rows.items()], columns=["id", "text", "labels", "split"])


def snapshot(database):
    """Every property of every node and relationship of the corpus, under keys that name them."""
    found = {}

    def add(key, properties):
        assert (*key, "") not in found, f"{key} stands twice"
        found.update({(*key, name): value for name, value in (properties | {"": 1}).items()})

    for row in database.read(
        f"MATCH (n:Term|LabelTerm|DocumentTerm) RETURN {_OWNER} AS owner, properties(n) AS node, "
        "[(n)-[:OF]->(t:Term) | t.text] AS of, [(n)-[e:CO_OCCURS]->(m) | [m.text, properties(e)]] AS edges"
    ):
        text = row["node"].pop("text")
        assert row["of"] == ([] if row["owner"] == "collection" else [text])
        add((row["owner"], text), row["node"])
        for other, edge in row["edges"]:
            add((row["owner"], text, other), edge)
    for row in database.read(
        "MATCH (n:Document|Label) RETURN labels(n) AS kind, properties(n) AS node, "
        "[(n)-[:HAS_LABEL]->(l) | l.name] AS labels"
    ):
        [kind], name = row["kind"], row["node"].pop("id", None) or row["node"].pop("name")
        row["node"].pop("digest", None)
        add((f"{kind}:{name}",), row["node"] | dict.fromkeys((f"is {label}" for label in row["labels"]), 1))
    return found


def expected(rows, scores=DEFAULT_SCORES, **options):
    """The snapshot that these rows must give, worked out with networkx."""
    wanted = {}

    def add(key, properties):
        wanted.update({(*key, name): value for name, value in (properties | {"": 1}).items() if value is not None})

    def add_graph(owner, texts, scope, outside=(), **more):
        graph = graph_of(texts, **options)
        sides = ["degree", "in_degree", "out_degree"] if graph.is_directed() else ["degree"]
        values = {side: dict(getattr(graph, side)()) for side in sides}
        if options.get("edge_weight"):
            values |= {
                side.replace("degree", "strength"): dict(getattr(graph, side)(weight="weight")) for side in sides
            }
        values |= {name: centrality(graph, name) for name in scores[scope]}
        if scope == "collection":
            values["margin"] = dict(graph.degree(weight="documents"))
        shared = {"documents": None} if scope == "document" else {}
        for term in {*graph, *outside}:
            counts = graph.nodes[term] if term in graph else {"count": 0, "documents": 0}
            add((owner, term), counts | {name: own.get(term, 0) for name, own in values.items()} | shared | more)
        for *ends, edge in graph.edges(data=True):
            add((owner, *(ends if graph.is_directed() else sorted(ends))), edge | shared)
        return len(graph)

    training = [row for row in rows.values() if row[2] != "test"]
    every_term = graph_of([text for text, *_ in rows.values()])
    add_graph("collection", [text for text, *_ in training], "collection", every_term, hidden=False)
    for name, (text, labels, split) in rows.items():
        size = add_graph(f"Document:{name}", [text], "document")
        add((f"Document:{name}",), {"text": text, "split": split, "terms": size} | {f"is {own}": 1 for own in labels})
    for label in {label for _, labels, _ in rows.values() for label in labels}:
        texts = [text for text, labels, _ in training if label in labels]
        size = add_graph(f"Label:{label}", texts, "label", hidden=False, label=label)
        add((f"Label:{label}",), {"documents": len(texts), "terms": size})
    return wanted


def assert_same(found, wanted):
    assert found.keys() == wanted.keys()
    assert {key: value for key, value in found.items() if value != pytest.approx(wanted[key], abs=1e-6)} == {}


def assert_stores(corpus, rows, scores=DEFAULT_SCORES, **options):
    assert corpus.stats()["documents"].item() == len(rows)
    assert_same(snapshot(corpus.database), expected(rows, scores, **options))
    assert corpus.cypher("MATCH (n:GraphwordsParcel|GraphwordsUnranked|GraphwordsMoved) RETURN n").empty


def random_rows(seed, count=14, first=0):
    """Rows with no, one or two labels, of which some are test documents."""
    rng = random.Random(seed)
    return {
        f"d{number}": (
            text,
            rng.sample(["x", "y", f"z{seed}"], rng.choice([0, 1, 1, 2])),
            rng.choice([None, "train", "test"]),
        )
        for number, text in enumerate(random_texts(seed, count), first)
    }
