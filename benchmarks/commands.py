"""Every command and method, on a running server: python -m benchmarks.commands CORPORA."""

import shlex
import subprocess
import sys
from contextlib import chdir
from functools import partial

import pandas as pd
from click.testing import CliRunner

from benchmarks.loads import command, folder
from benchmarks.timing import best_seconds, read_corpus, report, run_parts, seconds
from graphwords import Corpus, GraphClassifier, GraphVectorizer
from graphwords.cli import main
from graphwords.queries import cypher

# In order; those marked * are timed once, since they change what is stored or take long.
EVERYTHING = """
*load in.jsonl
load in.jsonl
stats
documents --where label=earn
documents --where 'match="oil price*"~3 OR barrel*'
duplicates
*hide said
*unhide said
terms
terms --by topical
terms --label earn
terms --since 2026-06-01
pairs
term price
neighbors price
neighbors price --since 2026-06-01
path price company
context price
context oil prices
compare --where label=earn
compare --where label=earn --pairs
trend price --every month
*topics
topics --across month
*topics --rename 1 earnings
*topics --merge 2,3
*topics --split 2
*topics --refit
*codebook add oil --where has=oil
codebook --across month
codebook suggest oil
rising
search oil price
search oil price --meaning
similar 0
similar 0 --meaning
*keywords
cypher 'RETURN 1'
queries
*features -o x.npz
*features in.jsonl -o x.npz
*evaluate
*review
*review new.jsonl --unlabelled
*train -o x.model
predict x.model in.jsonl --format csv
explain x.model 'oil prices fell'
dashboard --no-open
*report -o x.html
*export -o x.graphml
*load more.jsonl
*delete 1 --yes
*topics --refit --no-meaning
*rank --scope label --centrality pagerank
*rebuild --window 2
*delete 2 --purge --yes
*drop --yes
"""


def dated(name: str) -> pd.DataFrame:
    """A corpus with no split, spread over a year."""
    table = pd.DataFrame(read_corpus(name)).drop(columns="split").sample(frac=1, random_state=0)
    days = pd.date_range("2026-01-01", "2026-12-31", len(table)).strftime("%Y-%m-%d")
    return table.assign(id=list(map(str, range(len(table)))), date=days)


def targets() -> None:
    with folder() as db:
        with Corpus(db) as corpus:
            corpus.load(dated("20ng"))
            first_topics = seconds(corpus.topics)

        def run(line: str) -> None:
            subprocess.run(
                [sys.executable, "-m", "graphwords", *shlex.split(line), "--db", db], capture_output=True, check=True
            )

        floor = partial(run, "cypher 'RETURN 1'")
        driver = partial(subprocess.run, [sys.executable, "-c", "import neo4j"])
        report("cypher 'RETURN 1' / import neo4j", *best_seconds(floor, driver, repeats=5), "s", most=1.5)
        lines = ["terms", "search 'space shuttle launch'", "search 'the subject lines'", "similar 7"]
        lines += [f"{name} {word}" for name in ("term", "neighbors", "context") for word in ("space", "the")]
        for most, own in ((1.5, lines), (4, ["compare --where label=sci.space", "trend space", "trend the", "topics"])):
            for line in own:
                report(f"{line} / that cypher", *best_seconds(partial(run, line), floor), "s", most=most)
        report("finding the topics the first time / that cypher", first_topics, seconds(floor), "s", most=4)


def every_command() -> None:
    """Whole commands, and the same calls in a warm Python process, where that leaves the store as it is."""
    reuters, times = dated("reuters-modapte"), {}
    for size in (300, len(reuters) - 20):
        with folder() as db, chdir(db.parent), Corpus(db) as corpus:
            reuters[:size].to_json("in.jsonl", orient="records", lines=True)
            reuters[:size].drop(columns="labels").to_json("new.jsonl", orient="records", lines=True)
            reuters[-20:].to_json("more.jsonl", orient="records", lines=True)
            command("db", "start", "--db", db)
            for line in EVERYTHING.strip().splitlines():
                arguments = shlex.split(line.lstrip("*"))
                arguments += [] if arguments[0] in ("predict", "explain", "queries") else ["--db", str(db)]
                whole, warm = command(*arguments)[0], None
                if line[0] != "*":
                    [warm] = best_seconds(partial(CliRunner().invoke, main, arguments), repeats=2)
                    whole = min(whole, command(*arguments)[0])
                times.setdefault(line, []).extend([whole, warm])
                print(size, line, whole, warm, file=sys.stderr)
                if line == "stats":
                    for name, job in other_interfaces(corpus, reuters[:size]).items():
                        times.setdefault(name, []).extend([None, *best_seconds(job, repeats=2)])
    print("| | small: command | in Python | large: command | in Python |\n| --- | --: | --: | --: | --: |")
    for line, own in times.items():
        print(f"| `{line.lstrip('*')}` |", " | ".join("" if time is None else f"{time:.2f}" for time in own), "|")


def other_interfaces(corpus: Corpus, table: pd.DataFrame) -> dict:
    texts, labels = table["text"], table["labels"]
    vectorizer, classifier = GraphVectorizer().fit(texts, labels), GraphClassifier().fit(texts, labels)
    return {
        "GraphVectorizer.fit_transform": partial(GraphVectorizer().fit_transform, texts, labels),
        "GraphVectorizer.transform": partial(vectorizer.transform, texts),
        "GraphClassifier.fit": partial(GraphClassifier().fit, texts, labels),
        "GraphClassifier.predict_proba": partial(classifier.predict_proba, texts),
        "Corpus.features": corpus.features,
        "Corpus.to_networkx": corpus.to_networkx,
    } | {
        f"centrality/{name}, one label": partial(
            corpus.cypher, cypher(f"centrality/{name}"), document=None, label="acq", limit=9
        )
        for name in ("degree", "pagerank", "closeness")
    }


if __name__ == "__main__":
    run_parts(targets, every_command)
