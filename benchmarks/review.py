"""`review`: the planted errors that it finds beside cleanlab, and its chosen labels beside random ones.

The part `duplicates` times the grouping of copies.
`python -m benchmarks.review CORPORA [PART]... [SEED]...` gives the seeds' mean. Seeds 0 and 1 helped to choose rules.
"""

import random
import sys
import time
from collections.abc import Callable
from statistics import mean

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from benchmarks.timing import read_corpus, report, run_parts, with_fresh_words
from benchmarks.vectors import CachedEncoder
from graphwords import Corpus, GraphClassifier
from graphwords.settings import Settings
from graphwords.text.copies import originals

SEEDS = [int(word) for word in sys.argv[2:] if word.isdecimal()] or [2, 3, 4]
DOCUMENTS, CHANGED = 6_000, 300
BUDGETS, ROUNDS, RANDOM_DRAWS = {"banking77": 308, "stackoverflow": 100}, 4, 5
WAYS = {"words": {}, "meaning": {"meaning": True, "encoder": CachedEncoder()}}


def split(name: str, part: str) -> pd.DataFrame:
    rows = pd.DataFrame([row for row in read_corpus(name) if row["split"] == part])
    return rows[["id", "text", "label"]].astype(str)


def over_seeds(title: str, trial: Callable[[str, int], dict[str, float]]) -> pd.Series:
    tables = []
    for seed in SEEDS:
        tables.append(pd.DataFrame({name: trial(name, seed) for name in BUDGETS}))
        print(f"{title}, seed {seed}", tables[-1].round(3), sep="\n", flush=True)
    table = sum(tables) / len(tables)
    table["mean"] = table.mean(axis=1)
    print(f"{title}, mean", table.round(3), sep="\n", flush=True)
    return table["mean"]


def by_cleanlab(rows: pd.DataFrame) -> dict[str, pd.Series]:
    """Ids by two of its scores, from five folds of logistic regression on TF-IDF."""
    from cleanlab.rank import get_label_quality_scores

    labels = pd.factorize(rows["label"])[0]
    weights = TfidfVectorizer(sublinear_tf=True).fit_transform(rows["text"])
    probabilities = cross_val_predict(LogisticRegression(C=10), weights, labels, cv=5, method="predict_proba")
    methods = ("self_confidence", "normalized_margin")
    scores = {method: get_label_quality_scores(labels, probabilities, method=method) for method in methods}
    return {f"cleanlab, {method}": rows["id"].iloc[np.argsort(own)] for method, own in scores.items()}


def found(name: str, seed: int) -> dict[str, float]:
    rows, rng = split(name, "train").sample(DOCUMENTS, random_state=seed, ignore_index=True), random.Random(seed)
    names, changed = sorted(set(rows["label"])), rng.sample(range(DOCUMENTS), CHANGED)
    for row in changed:
        rows.loc[row, "label"] = rng.choice([other for other in names if other != rows["label"][row]])
    rankings = {way: Corpus().review(rows, **options)["id"] for way, options in WAYS.items()} | by_cleanlab(rows)
    return {way: ids[:CHANGED].isin(rows["id"][changed]).sum() / CHANGED for way, ids in rankings.items()}


def errors() -> None:
    means = over_seeds(f"Changed labels among the first {CHANGED}", found)
    is_met = means["meaning"] >= 0.89 and means["meaning"] > means.filter(like="cleanlab").max()
    print("at least 0.89, and ahead of cleanlab:", "met" if is_met else "MISSED")


def accuracy(labelled: pd.DataFrame, test: pd.DataFrame, options: dict) -> float:
    return GraphClassifier(**options).fit(labelled["text"], labelled["label"]).score(test["text"], test["label"])


def accuracies(name: str, seed: int) -> dict[str, float]:
    """The seed sets the order of the rows, and so which of them a round looks at, and the random draws."""
    rows, test, budget, results = split(name, "train"), split(name, "test"), BUDGETS[name], {}
    rows = rows.sample(frac=1, random_state=seed, ignore_index=True) if seed else rows
    for way, options in WAYS.items():
        known = pd.Series(False, rows.index)
        for _ in range(ROUNDS):
            so_far = rows.assign(label=rows["label"].where(known))
            known |= rows["id"].isin(Corpus().review(so_far, unlabelled=True, limit=budget // ROUNDS, **options)["id"])
        draws = (rows.sample(budget, random_state=RANDOM_DRAWS * seed + draw) for draw in range(RANDOM_DRAWS))
        results[f"{way}, chosen"] = accuracy(rows[known], test, options)
        results[f"{way}, random"] = mean(accuracy(drawn, test, options) for drawn in draws)
    return results


def choices() -> None:
    means = over_seeds("Accuracy on the test split", accuracies)
    gain = 100 * (means["meaning, chosen"] - means["meaning, random"])
    print(f"{gain:.1f} points, of at least 8:", "met" if gain >= 8 else "MISSED")


def grouping_seconds(texts: list[str]) -> float:
    start = time.process_time()
    originals(texts, Settings())
    return time.process_time() - start


def duplicates() -> None:
    """CPU time to group ten times `airline`: with each text's words shuffled, and as near copies."""
    texts, rng = [row["text"] for row in read_corpus("airline")], random.Random(0)
    shuffled = [" ".join(rng.sample(words, len(words))) for words in map(str.split, texts * 10)]
    grouping_seconds(texts[:500])  # loads the compiled code
    for kind, grown in {"different texts": shuffled, "variants": with_fresh_words(texts, 10)}.items():
        once = min(grouping_seconds(grown[: len(texts)]) for _ in range(2))
        report(f"grouping ten times the size, {kind}", grouping_seconds(grown), once, "s", most=12)


if __name__ == "__main__":
    sys.argv[2:] = [word for word in sys.argv[2:] if not word.isdecimal()]
    run_parts(errors, choices, duplicates)
