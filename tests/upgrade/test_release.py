"""A store and a model that version 0.1.0 wrote; tools/release_fixture.py made them."""

import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from graphwords import Corpus, GraphClassifier
from graphwords.db.managed.browser_jar import statements
from graphwords.db.manifest import FORMAT
from graphwords.db.schema import create_schema
from tests.killing import killed_after
from tests.upgrade.questions import OWN_DATA, model_answers, plain, store_answers

STORED = json.loads(gzip.decompress(Path(__file__).with_name("format-1.json.gz").read_bytes()))
RESTORE = """
UNWIND $nodes AS node CREATE (n:$(node.labels)) SET n = node.properties
WITH collect(n) AS made
UNWIND $relationships AS r WITH r, made[$places[r.source]] AS a, made[$places[r.target]] AS b
CREATE (a)-[e:$(r.type)]->(b) SET e = r.properties
"""


@pytest.fixture
def old(server_uri, database):
    create_schema(database)
    places = {node["key"]: place for place, node in enumerate(STORED["nodes"])}
    database.write(RESTORE, nodes=STORED["nodes"], relationships=STORED["relationships"], places=places)
    with Corpus(server_uri) as corpus:
        yield corpus


def stored_format(corpus):
    return corpus.cypher("MATCH (c:Corpus) RETURN c.format").iloc[0, 0]


def test_a_store_gives_its_answers_before_and_after_its_upgrade(old):
    assert store_answers(old) == STORED["answers"]
    old.rank("label", "degree")  # any change stores the new format
    assert stored_format(old) == FORMAT
    assert store_answers(old) == STORED["answers"]


def test_it_gives_a_report_and_the_guides_answers(old):
    old.report("report.html")
    old.dashboard()
    assert all(name in Path("report.html").read_text(encoding="utf-8") for name in old.topics()["name"])
    rows = old.database.read(statements()["top_terms"])
    assert [row["term"] for row in rows][:5] == old.terms(limit=5)["term"].tolist()


def test_its_rows_without_ids_are_recognised_and_new_ones_are_cut_as_before(old):
    rows = old.documents()[["text", "labels"]]
    result = old.load(pd.concat([rows, pd.DataFrame({"text": ["see https://t.co/new"]})]))
    assert result[["unchanged", "added"]].iloc[0].tolist() == [48, 1]
    assert len(old.documents("has=co")) == 1 + sum("t.co" in text for text in rows["text"])


def test_a_rebuild_moves_it_to_the_new_tokens_and_keeps_what_the_user_made(old):
    old.rebuild(token_pattern="")
    terms = set(old.cypher("MATCH (t:Term) RETURN t.text AS text")["text"])
    assert {"r&d", "file", "味道"} <= terms
    assert terms.isdisjoint({"amp", "co"})
    assert plain(old.cypher(OWN_DATA)) == STORED["answers"]["own data"]
    assert plain(old.hide()) == STORED["answers"]["hidden"]


@pytest.mark.parametrize("point", [0, 1, 4, 9, 16])
def test_an_upgrade_that_is_cut_short_loses_nothing(old, point):
    with killed_after(point):
        old.rebuild()
    assert store_answers(old) == STORED["answers"]


def test_a_model_gives_its_answers_and_keeps_them_when_saved_again():
    model = GraphClassifier.load(Path(__file__).with_name("format-1.model"))
    model.save("again.model")
    for found in map(model_answers, (model, GraphClassifier.load("again.model"))):
        assert np.allclose(found["probabilities"], STORED["model"]["probabilities"], atol=2e-5)
        assert found["explanation"] == STORED["model"]["explanation"]
