import math
import random

import pandas as pd
import pytest
from click.testing import CliRunner

from graphwords import Corpus
from graphwords.cli import main
from graphwords.errors import InputError
from tests.conftest import empty

RANT = "rant " * 200
TICKETS = [
    *[("app", "2026-01-05", "slow start")] * 10,  # a Monday
    ("app", "2026-01-11", "login works and then much later a loop"),
    *[("app", "2026-01-26", "login loop")] * 8,
    ("app", "2026-01-27", RANT),
    ("app", "2026-02-01", "slow start"),
    *[("router", "2026-01-06", "login loop")] * 2,
    *[("router", "2026-01-28", "wifi drops")] * 8,
    ("router", None, "login loop"),
]


@pytest.fixture(scope="module")
def corpus(server):
    rng = random.Random(0)
    noise = [("noise", None, " ".join(f"w{word}" for word in rng.sample(range(100), 10))) for _ in range(200)]
    rows = pd.DataFrame(TICKETS + noise, columns=["product", "date", "text"])
    with Corpus(server.folder) as opened:
        empty(opened.database)
        opened.load(rows.assign(coin=rows.index % 2), engine="local", window=2)
        yield opened


def test_a_period_against_the_one_before_keeps_the_product(corpus):
    found = corpus.compare("product=app", "date<2026-01-19", since="2026-01-19")
    assert found["term"].tolist() == ["login", "loop"]  # and one rant counts once
    row = found.iloc[0]
    assert (row["documents"], row["against"], row["share"], row["significant"]) == (8, 1, 0.8, True)
    cells = ((8, 9 * 10), (1, 9 * 11), (2, 12 * 10), (10, 12 * 11))
    assert row["score"] == pytest.approx(2 * sum(seen * math.log(seen * 21 / margins) for seen, margins in cells))
    assert row["log_ratio"] == pytest.approx(math.log2(0.8 * 11))


def test_pairs_are_compared_in_their_usual_order(corpus):
    found = corpus.compare("product=router", "product=app", pairs=True)
    assert found[["term", "documents", "against"]].to_numpy().tolist() == [["wifi drops", 8, 0]]


def test_random_groups_have_nothing_significant(corpus, caplog):
    caplog.set_level("INFO", "graphwords")
    found = corpus.compare(["product=noise", "coin=0"], "coin=1", limit=None)
    assert found["score"].max() > 3.84  # which a plain p < 0.05 would pass
    assert not found["significant"].any()
    assert "No term is significant" in caplog.text


def test_a_document_in_both_groups_leaves_the_larger(corpus):
    row = corpus.compare("has=wifi", "has=wifi,login").iloc[0]
    assert (row["documents"], row["against"], row["share"]) == (8, 0, 1)


def test_across_sets_each_value_against_the_others(corpus):
    found = corpus.compare("product!=noise", across="product", limit=2)
    assert found[["group", "term", "app", "router"]].to_numpy().tolist() == [
        ["app", "slow", 11 / 21, 0],
        ["router", "drops", 0, 8 / 11],
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say which documents"),
        ({"where": "coin>=0"}, "none to compare with"),
        ({"where": "coin>1"}, "nothing to compare"),
        ({"where": "coin=0", "across": "coin"}, "do not differ"),
        ({"against": "coin=0", "across": "product"}, "leave out --against"),
    ],
)
def test_a_comparison_needs_two_groups(corpus, options, message):
    with pytest.raises(InputError, match=message):
        corpus.compare(**options)


def test_a_trend_shows_empty_weeks(corpus):
    found = corpus.trend("login")
    assert found["period"].tolist() == ["2026-01-05", "2026-01-12", "2026-01-19", "2026-01-26"]
    assert found[["documents", "total"]].to_numpy().tolist() == [[3, 13], [0, 0], [0, 0], [8, 18]]
    assert found["share"].tolist() == pytest.approx([3 / 13, math.nan, math.nan, 8 / 18], nan_ok=True)


def test_a_pairs_trend_counts_its_edge_within_the_selection(corpus):
    found = corpus.trend("loop", "login", "month", where="product=app")
    assert found.to_numpy().tolist() == [["2026-01", 8, 20, 0.4], ["2026-02", 0, 1, 0]]


def test_without_a_term_a_trend_is_the_selections_share(corpus):
    assert corpus.trend(every="quarter", where="product=router").to_numpy().tolist() == [["2026-Q1", 10, 31, 10 / 31]]


def test_a_trend_across_has_each_groups_own_share(corpus):
    found = corpus.trend("login", every="year", across="product", where="product!=noise")
    assert found[["period", "app", "router"]].to_numpy().tolist() == [["2026", 9 / 21, 2 / 10]]


def test_the_terminal_gets_a_sparkline_and_what_it_rests_on(corpus, server):
    result = CliRunner().invoke(main, ["trend", "login", "--db", str(server.folder)])
    assert result.stdout.splitlines()[-1] == "share  ▅  █  highest 44% in 2026-01-26"
    assert result.stderr.splitlines() == ["From 232 documents.", "Left out for having no date: 201 documents."]
