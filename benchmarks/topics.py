"""Topics against known categories, with and without the encoder: python -m benchmarks.topics CORPORA [PART]...

The parts are `development`, `categories`, `luggage`, `growth` and `members`. None needs a server. Documents with
no topic count as one more group.
"""

import random
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score, f1_score

from benchmarks.timing import read_corpus, report, run_parts, with_fresh_words
from benchmarks.vectors import corpus_vectors, sampled_rows, text_vectors
from graphwords.meaning.neighbours import neighbours, unit
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from graphwords.topics import centres, finding, seeds
from graphwords.topics.documents import read_documents
from graphwords.topics.finding import Found, find_topics

SHORT = {"banking77": "label", "stackoverflow": "label", "airline": "reason"}
LONG = {"r8": "label", "amazon": "domain", "20ng": "label"}
_SAMPLE = 8_000
_DEVELOPMENT = 2_500
_STRAY = "(stray)"
_R8 = ("acq", "crude", "earn", "grain", "interest", "money-fx", "ship", "trade")
_LARGE_CARRIER = 1_000  # tweets with a reason
_MEANING, _WORDS, _BOTH = ["meaning"], ["words"], ["meaning", "words"]
_GRID = [
    (finding, "_VAGUE", _BOTH, (0, 0.25, 0.5, 0.75)),
    (finding, "_FINER", _BOTH, (0.25, 0.5, 1)),
    (finding, "_NAMELESS", _BOTH, (0, 0.2, 0.4)),
    (finding, "_SMALLEST_SHARE", _BOTH, (0.001, 0.002, 0.005)),
    (seeds, "_LEAST_COSINE", _MEANING, (0.1, 0.2, 0.3)),
    (seeds, "_SAME_SUBJECT", _MEANING, (0.7, 0.8, 0.9)),
    (seeds, "_FEWEST_TERMS", _WORDS, (2, 4, 8)),
    (seeds, "_ROUNDS", _WORDS, (0, 10)),
    (seeds, "_BACKGROUND", _WORDS, (0.25, 0.5, 0.75)),
    (centres, "_WORDS_SHARE", _MEANING, (0.1, 0.3, 0.5)),
    (centres, "_STEMS_A_CENTRE", _BOTH, (50, 100, 200)),
    (centres, "_DOUBT", _BOTH, (1, 5, 20)),
    (centres, "_LEADING_STEMS", _BOTH, (1, 5, 10)),
    (centres, "_LEAST_BY_MEANING", _MEANING, (0.3, 0.5, 0.7)),
    (centres, "_UNRELATED", _MEANING, (0.1, 0.2, 0.3)),
    (centres, "_MOST_OF_MEDIAN", _MEANING, (0.6, 0.8, 1)),
    (centres, "_LEAST_BY_WORDS", _WORDS, (0.1, 0.3, 0.5)),
    (centres, "_LEAST_WEIGHT", _WORDS, (0.1, 0.2, 0.3)),
]


def found_in(texts: list[str], vectors: np.ndarray | None) -> Found:
    return find_topics(texts, Tokenizer(Settings()), Settings().function_words, vectors)


def both_ways(texts: list[str], vectors: np.ndarray) -> Iterator[tuple[str, Found]]:
    yield "meaning", found_in(texts, vectors)
    yield "words", found_in(texts, None)


def sample(name: str, column: str) -> tuple[pd.DataFrame, np.ndarray]:
    """At most 8,000 random documents that have a category, and their vectors."""
    rows, vectors = corpus_vectors(name)
    table = pd.DataFrame(rows)
    table = table[table[column].fillna("") != ""].sample(frac=1, random_state=0)[:_SAMPLE]
    return table, vectors[table.index]


def development_sets() -> Iterator[tuple[str, list[str], np.ndarray, np.ndarray]]:
    """Texts, vectors and categories on which no result is reported. No document of a scored sample is among them.

    Two sets get a tenth as many subject lines as strays, which belong in none of their topics.
    """
    used = {name: {row["id"] for row in sampled_rows(name)} for name in ("20ng", "amazon")}
    posts, reviews = ([row for row in read_corpus(name) if row["id"] not in used[name]] for name in used)
    stories = [row for row in read_corpus("reuters-modapte") if len(row["labels"]) == 1]
    subject = re.compile(r"^Subject: *(?:re: *)*(.*)", re.IGNORECASE | re.MULTILINE)
    sets = {
        # r8 is drawn from the same stories, so its eight categories are left out.
        "headlines": [
            (row["text"].partition("\n")[0].lower(), row["labels"][0]) for row in stories if row["labels"][0] not in _R8
        ],
        "subject lines": [(found[1], row["label"]) for row in posts if (found := subject.search(row["text"]))],
        "review titles": [(row["title"], row["domain"]) for row in reviews],
        "review openings": [(" ".join(row["text"].split()[:25]), row["domain"]) for row in reviews],
    }
    drawn = {name: _drawn(pairs, _DEVELOPMENT) for name, pairs in sets.items()}
    for name in ("headlines", "review openings"):
        drawn[name] += [(text, _STRAY) for text, _ in drawn["subject lines"][: len(drawn[name]) // 10]]
    drawn["posts"] = _drawn([(row["text"].partition("\n\n")[2][:600], row["label"]) for row in posts], 1_000)
    for name, pairs in drawn.items():
        texts, labels = map(list, zip(*pairs, strict=True))
        yield name, texts, text_vectors(texts), np.array(labels)


def _drawn(pairs: list[tuple[str, str]], size: int) -> list[tuple[str, str]]:
    different = list(dict(pairs).items())
    return random.Random(0).sample(different, min(len(different), size))


def agreement(labels: np.ndarray, topics: np.ndarray) -> tuple[float, ...]:
    """AMI; the precision and recall of a category's best topic by F1, as means over the documents; and purity.

    Purity is the share of the topics' members that have their topic's commonest category.
    """
    if not topics.any():
        return 0, 0, 0, 0
    table = pd.crosstab(labels, topics)
    sizes, totals = table.sum(axis=0), table.sum(axis=1).drop(_STRAY, errors="ignore")
    both = table.loc[totals.index, table.columns > 0].to_numpy()
    sizes, totals = sizes[sizes.index > 0].to_numpy(), totals.to_numpy()
    best = (both / np.add.outer(totals, sizes)).argmax(axis=1)
    hits = both[np.arange(len(best)), best]
    precision = np.average(hits / sizes[best], weights=totals)
    purity = both.max(axis=0).sum() / sizes.sum()
    return adjusted_mutual_info_score(labels, topics), precision, hits.sum() / totals.sum(), purity


def development() -> None:
    """Choose the method's constants by the mean of `agreement` over the development sets.

    Each starts at the middle of its grid. Then each in turn takes its best value, and the middle wins a tie.
    """
    cases: dict[str, list] = {"meaning": [], "words": []}
    for _, texts, vectors, labels in development_sets():
        read = read_documents(texts, Tokenizer(Settings()), Settings().function_words, vectors)
        for way, documents in (("meaning", read), ("words", replace(read, vectors=None))):
            learnt, copies = finding._kinds(documents, np.ones(len(texts)))
            links = neighbours(np.empty((0, 0)) if learnt.vectors is None else learnt.vectors)
            cases[way].append((documents, (learnt, copies, links, 1.0), labels))

    @cache
    def scores(way: str, *values: float) -> np.ndarray:
        with ExitStack() as stack:
            for (module, name, *_), value in zip(_GRID, values, strict=True):
                stack.enter_context(patch.object(module, name, value))
            found = [(labels, centres.join(all_, finding._learn(*given))[0]) for all_, given, labels in cases[way]]
        return np.mean([agreement(*pair) for pair in found], axis=0)

    chosen = [values[len(values) // 2] for *_, values in _GRID]
    for place, (module, name, ways, values) in enumerate(_GRID):
        means = {
            value: np.mean([scores(way, *chosen[:place], value, *chosen[place + 1 :]) for way in ways], axis=0)
            for value in values
        }
        chosen[place] = max([chosen[place], *values], key=lambda value: means[value].mean().round(3))
        tried = ", ".join(f"{value}: {own.mean():.3f}" for value, own in means.items())
        print(f"{name}: {tried}; chosen {chosen[place]}, in use {getattr(module, name)}", flush=True)
    for way in cases:
        print(f"by {way}: AMI, precision, recall and purity", scores(way, *chosen).round(3))


def categories() -> None:
    """Adjusted mutual information with the categories."""
    scores = {}
    for name, column in (SHORT | LONG).items():
        table, vectors = sample(name, column)
        for way, found in both_ways(list(table["text"]), vectors):
            score = scores[name, way] = adjusted_mutual_info_score(table[column], found.documents)
            without = np.mean(found.documents == 0)
            print(f"{name} by {way}: AMI {score:.3f}, {len(found.topics)} topics, {without:.0%} with none", flush=True)
    report(
        "short texts: mean AMI / the target", np.mean([scores[name, "meaning"] for name in SHORT]), 0.57, "", least=1
    )


def luggage() -> None:
    """The topics of all of airline, scored on the tweets that have a reason. The luggage topic is the best match."""
    rows, vectors = corpus_vectors("airline")
    table = pd.DataFrame(rows)
    for way, found in both_ways(list(table["text"]), vectors):
        scored = table.assign(topic=found.documents)[table["reason"].fillna("") != ""]
        truth = scored["reason"].str.contains("Luggage")
        score, topic = max((f1_score(truth, scored["topic"] == topic), topic) for topic in found.topics)
        work = f"by {way}, {found.topics[topic].name!r}"
        report(f"{work}: F1 / the target", score, 0.7 if way == "meaning" else 0.65, "", least=1)
        errors = ((scored["topic"] == topic).astype(int) - truth).groupby(scored["airline"])
        error = 100 * errors.mean()[errors.size() >= _LARGE_CARRIER].abs().max()
        report(f"{work}: a carrier's share, most points off / 3", error, 3, "", most=1)
        mirrored = adjusted_mutual_info_score(scored["airline"], scored["topic"])
        report(f"by {way}: AMI with the carrier / 0.1", mirrored, 0.1, "", most=1)


def growth() -> None:
    """Processor time for ten times airline, without the encoding. A copy has fresh words and a vector near its own."""
    rows, vectors = corpus_vectors("airline")
    texts = [row["text"] for row in rows]
    many = np.tile(vectors, (10, 1))
    many = unit(many + 0.02 * np.random.default_rng(0).standard_normal(many.shape, np.float32))
    found_in(texts[:500], vectors[:500])
    for way, few_vectors, many_vectors in (("meaning", vectors, many), ("words", None, None)):
        seconds = []
        for own in ((with_fresh_words(texts, 10), many_vectors), (texts, few_vectors)):
            start = time.process_time()
            found = found_in(*own)
            seconds.append(time.process_time() - start)
            print(
                f"{len(own[0]):,} documents: {len(found.topics)} topics, {np.mean(found.documents == 0):.0%} with none"
            )
        report(f"by {way}: ten times the documents / once", seconds[0], seconds[1], "s", most=12)


def members() -> None:
    """Twenty random members of each of the ten largest topics, to be read."""
    for name in ("airline", "cranfield"):
        rows, vectors = corpus_vectors(name)
        texts = pd.Series([row["text"] for row in rows])
        found = found_in(list(texts), vectors)
        for number, topic in list(found.topics.items())[:10]:
            own = texts[found.documents == number].map(lambda text: " ".join(text.split())[:150])
            print(
                f"\n{name} {number}: {topic.name} ({len(own):,})",
                *own.sample(min(20, len(own)), random_state=0),
                sep="\n  ",
            )


if __name__ == "__main__":
    run_parts(development, categories, luggage, growth, members)
