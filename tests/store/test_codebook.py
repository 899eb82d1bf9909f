"""The codebook: its counts, its file, and how it follows every change."""

import json
import random
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

import graphwords
from graphwords import GraphwordsError
from graphwords.analytics import coding
from graphwords.cli import main
from graphwords.loader.codes import Clause, is_out_of_scope, scope_of
from graphwords.topics.record import KeptTopics

TICKETS = Path(graphwords.__file__).parent / "demo" / "tickets.csv"
ANSWERS = pd.DataFrame(
    [
        ("a", "lost bag again", "north", "1", "2026-01-05", "x"),
        ("b", "bag was late", "south", "2.50", "2026-01-20", "x"),
        ("c", "late flight", "north", "4", "2026-02-02", "y"),
        ("d", "friendly crew", "south", "10", "2026-02-03", "y"),
        ("e", "friendly crew today", None, "9", None, None),
        ("f", "torn bag", "north", None, "2026-02-10", "y"),
        ("g", "bag fee", "north", "refused", "2026-02-11", "y"),
    ],
    columns=["id", "text", "region", "score", "date", "label"],
)


def coded(corpus):
    query = "MATCH (c:Code:GraphwordsCode) RETURN c.name, [(d)-[:HAS_CODE {graphwords: true}]->(c) | d.id]"
    return {name: sorted(ids) for name, ids in corpus.cypher(query).to_numpy()}


def notes(table):
    return " ".join(table.attrs["notes"])


@pytest.fixture
def survey(remote):
    remote.load(ANSWERS)
    remote.codebook_add("Bags", "has=bag")
    remote.codebook_add("late", "has=late")
    return remote


def test_codes_overlap_and_serve_as_a_column(survey):
    table = survey.codebook()
    assert table.to_numpy().tolist() == [["Bags", 4, 4 / 7], ["late", 2, 2 / 7]]
    assert (table.attrs["without_code"], table.attrs["without_code_terms"]) == (2, ["crew", "friendly"])
    assert survey.documents("code=late")["codes"].tolist() == [["Bags", "late"], ["late"]]
    assert survey.matching_ids(where="code=(none)") == ["d", "e"]
    assert survey.matching_ids(where="code!=bags") == ["c", "d", "e"]
    assert {"Bags", "late", "(none)"} <= set(survey.trend(across="code"))
    for across, expected in {
        "region": {"north": [3, 1], "south": [1, 1], "(none)": [0, 0]},
        "label": {"x": [2, 1], "y": [2, 1], "(none)": [0, 0]},
        "month": {"change": [2 / 4 - 2 / 2, 1 / 4 - 1 / 2], "2026-01": [2, 1], "2026-02": [2, 1]},
        "code": {"Bags": [4, 1], "late": [1, 2], "(none)": [0, 0]},
    }.items():
        crossed = survey.codebook(across=across)
        assert crossed.iloc[:, 3:].to_dict("list") == expected
        assert crossed.iloc[:, :3].equals(table)
        assert crossed.attrs["without_code"] == 2
    assert survey.codebook(across="region", shares=True, since="2026-02").iloc[0].tolist()[1:] == [2, 0.5, 2 / 3, 0]
    survey.load(pd.DataFrame({"id": ["a"], "split": "test"}))
    assert survey.codebook(across="region")["documents"].tolist() == survey.codebook()["documents"].tolist() == [3, 2]
    survey.load(pd.DataFrame({"id": ["d"], "code": "late", "has": "bag"}))
    assert (survey.matching_ids(where="code=late"), survey.matching_ids(where="codes=late")) == (["d"], ["b", "c"])
    assert coded(survey)["Bags"] == list("abfg")


def test_a_delete_through_a_doubtful_code_is_refused(survey):
    survey.codebook_add("junk", "match=NOT refnud")
    survey.codebook_add("keep", "has=refnud")
    for where in ("code=junk", "code!=keep"):
        with pytest.raises(GraphwordsError):
            survey.delete(where=where)
    assert len(survey.documents()) == len(ANSWERS)


def test_listed_documents_load_again_without_their_codes_as_a_column(survey):
    assert survey.load(survey.documents())["unchanged"].item() == len(ANSWERS)


def test_a_mean_counts_numbers_in_any_spelling_and_no_blanks(survey):
    table = survey.codebook(mean="score", across="region")
    low, high = stats.ttest_1samp([1, 2.5], 0).confidence_interval()
    expected = [1.75, low, high, 2, 26.5 / 5 - 23 / 3]
    assert table.iloc[0][["mean", "low", "high", "values", "pull"]].tolist() == pytest.approx(expected)
    assert "'refused'" in notes(table)
    assert table.attrs["mean"] == pytest.approx(5.3)
    with pytest.raises(GraphwordsError, match="column of numbers"):
        survey.codebook(mean="region")


def test_rules_add_up_and_a_mistake_changes_nothing(survey):
    survey.codebook_add("mixed", ["has=bag", "region=south"], either="has=crew", since="2026-01-10")
    survey.codebook_add("LATE", either="has=torn")
    before = coded(survey)
    assert (before["mixed"], before["late"]) == (["b", "d"], ["b", "c", "f"])
    with pytest.raises(GraphwordsError, match="taken off"):
        survey.codebook_add("'=x", "has=bag")
    for name, where in [("late", "has=crew"), ("x", None), ("x", "regoin=north"), ("x", "code=late"), (" ", "has=bag")]:
        with pytest.raises(GraphwordsError):
            survey.codebook_add(name, where)
    with pytest.raises(GraphwordsError, match="Did you mean 'late'"):
        survey.codebook_remove("mixed", "lat")
    assert coded(survey) == before
    survey.codebook_add("late", "has=crew", replace=True)
    survey.codebook_remove("mixed", "bags")
    assert coded(survey) == {"late": ["d", "e"]}
    assert len(survey.cypher("MATCH (c:Code) RETURN c")) == 1


def test_the_file_round_trips_and_goes_onto_another_corpus(survey):
    for name in ("=1+1", "'x", 'ü, "so"; `x`', "007"):
        survey.codebook_add(name, ["region=north,south", "score<=6"], either="has=crew")
    before = coded(survey)
    survey.codebook_export("codes.csv")
    written = Path("codes.csv").read_bytes()
    assert b"\n'=1+1," in written
    for separator in ";\t":
        pd.read_csv("codes.csv", dtype=str).to_csv("edited.csv", sep=separator, index=False)
        survey.codebook_remove(*before)
        survey.codebook_import("edited.csv")
        survey.codebook_export("again.csv")
        assert (coded(survey), Path("again.csv").read_bytes()) == (before, written)
    for row in (
        "b,topic>3",
        "b,topic=(none)",
        "b,nonsense",
        "b,",
        ",has=bag",
        "b,score<=x",
        "b,has=bag,region=north,x",
    ):
        Path("bad.csv").write_text(f"code,where\na,has=bag\n{row}\n")
        with pytest.raises(GraphwordsError, match="row 3"):
            survey.codebook_import("bad.csv")
    Path("bad.csv").write_text("code,where,since\na,has=bag,46090\n")
    with pytest.raises(GraphwordsError, match="row 2: '46090' is not a date"):
        survey.codebook_import("bad.csv")
    assert coded(survey) == before
    survey.drop()
    assert survey.cypher("MATCH (c:Code) RETURN c").empty
    survey.load(pd.DataFrame({"id": ["z"], "text": ["late crew"]}))
    assert "no document meets 'has=bag'" in notes(survey.codebook_import("codes.csv"))
    assert coded(survey) == {name: ["z"] * (name != "Bags") for name in before}


def test_two_refits_within_earlier_topics_are_two_selections():
    earlier, later = (KeptTopics(is_partial=True, fitted=size) for size in (300, 120))
    clause = Clause(topics=[1], scope=scope_of(earlier))
    assert [is_out_of_scope(clause, kept) for kept in (earlier, later, KeptTopics())] == [False, True, False]


def test_a_code_keeps_its_meaning_when_topics_change(corpus):
    corpus.load(
        pd.read_csv(TICKETS).assign(score=range(400), topic=["own", "other"] * 200),
        text=["subject", "body"],
        label="queue",
    )
    table = corpus.topics(meaning=False, mean="score")
    first, second, third, fourth = table["topic"][:4]
    assert table["mean"][0] == pytest.approx(corpus.documents(f"topic={first}")["score"].mean())
    for name, where in {"one": first, "two": f"{second},{third}", "part": fourth}.items():
        corpus.codebook_add(name, f"topic={where}")
    corpus.codebook_add("rest", f"topic!={fourth}")
    corpus.codebook_add("column", "topic=own")
    before = coded(corpus)
    assert "within another selection" in notes(corpus.topics(refit=True, meaning=False, where="score<300"))
    assert coded(corpus) == {name: ids * (name == "column") for name, ids in before.items()}
    corpus.topics(refit=True, meaning=False)
    assert coded(corpus) == before
    corpus.topics(split=first)
    corpus.topics(merge=[second, third])
    corpus.topics(rename=(first, "mine, renamed"))
    corpus.codebook_export("codes.csv")
    corpus.codebook_import("codes.csv")
    assert coded(corpus) == before
    assert all(before.values())
    assert "'part' names topic" in notes(corpus.topics(merge=[fourth, table["topic"][4]]))
    assert coded(corpus) == before | {"part": [], "rest": []}
    assert "'part' names topic" in notes(corpus.codebook())
    corpus.load(TICKETS, text=["subject", "body"], replace=True)
    assert "names the topic 'mine, renamed'" in notes(corpus.codebook_import("codes.csv"))
    corpus.codebook_export("again.csv")
    assert Path("again.csv").read_bytes() == Path("codes.csv").read_bytes()
    corpus.topics(meaning=False)
    assert coded(corpus) == {name: [] for name in before}


def test_a_users_own_codes_outlast_ours(remote):
    remote.load(ANSWERS)
    remote.cypher("MATCH (d:Document {id: 'd'}) CREATE (d)-[:HAS_CODE]->(:Code {name: 'bags'})", write=True)
    remote.codebook_add("bags", "has=bag")
    remote.cypher("MATCH (d:Document {id: 'e'}), (c:GraphwordsCode) CREATE (d)-[:HAS_CODE]->(c)", write=True)
    remote.cypher("MATCH (:Document {id: 'a'})-[edge:HAS_CODE]->() SET edge.checked = true", write=True)
    remote.rebuild(stem=True)
    assert coded(remote) == {"bags": list("abfg")}
    assert remote.cypher("MATCH (d)-[:HAS_CODE {checked: true}]->() RETURN d.id")["d.id"].tolist() == ["a"]
    remote.codebook_remove("bags")
    assert sorted(remote.cypher("MATCH (d)-[:HAS_CODE]->(:Code {name: 'bags'}) RETURN d.id")["d.id"]) == ["d", "e"]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_history_the_codes_are_those_of_a_clean_load(remote, seed, monkeypatch):
    rng, rows = random.Random(seed), {}
    rules = {
        "word": (["has=w1"], lambda words, shop, score: "w1" in words),
        "both": (["has!=w2", "shop=p,q"], lambda words, shop, score: "w2" not in words and shop in "pq"),
        "low": (["score<=2", "shop!=r"], lambda words, shop, score: score <= 2 and shop != "r"),
    }

    def frame(names):
        return pd.DataFrame([(name, *rows[name]) for name in names], columns=["id", "text", "shop", "score"])

    def load(**options):
        names = [f"d{number}" for number in rng.sample(range(12), 5)]
        for name in names:
            rows[name] = " ".join(rng.sample(["w1", "w2", "w3", "w4", "w5"], 2)), rng.choice("pqr"), rng.randrange(5)
        remote.load(frame(names), update=True, **options)

    def delete():
        remote.delete(where="code=word")
        for name in [name for name, row in rows.items() if "w1" in row[0]]:
            del rows[name]

    def replace():
        rows.clear()
        load(replace=True)

    def cut_short():
        with monkeypatch.context() as patch:
            patch.setattr(coding, "write_codes", lambda *_: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                load()
        remote.stats()

    load()
    for name, (where, _) in rules.items():
        remote.codebook_add(name, where)
    steps = [load, load, delete, replace, cut_short, lambda: remote.rebuild(window=2)]
    for step in rng.sample(steps, len(steps)):
        step()
        expected = {code: sorted(name for name in rows if holds(*rows[name])) for code, (_, holds) in rules.items()}
        assert coded(remote) == expected
    remote.codebook_export("codes.csv")
    remote.drop()
    remote.load(frame(rows))
    remote.codebook_import("codes.csv")
    assert coded(remote) == expected


def test_the_commands_suggest_a_word_that_keeps_the_same_company(corpus, server):
    texts = [f"{verb} {thing} carousel" for verb in ("lost", "torn", "heavy") for thing in ("bag", "luggage")]
    corpus.load(pd.DataFrame({"text": texts + [f"{word} crew pilot" for word in ("kind", "rude", "tired")] * 2}))

    def run(*arguments):
        result = CliRunner().invoke(main, ["codebook", "--db", str(server.folder), "--format", "json", *arguments])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    assert run("add", "bags", "--where", "has=bag") == run() == [{"code": "bags", "documents": 3, "share": 0.25}]
    first = run("suggest", "bags", "--no-meaning")[0]
    assert (first["term"], first["like"], first["new"]) == ("luggage", "bag", 3)
    assert run("export", "codes.csv")[0]["codes"] == 1
    assert run("remove", "bags") == []
    assert run("import", "codes.csv") == run()
