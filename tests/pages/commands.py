"""What the commands answer to each of the guide's tables."""

import pandas as pd
import pytest

from graphwords import GraphwordsError

_ROUNDING = {"score": 0.006, "share": 6e-5, "against_share": 6e-5}
_KEY_TERMS = ["term", "score", "documents", "against", "share", "against_share"]


def commands_answer(corpus, name, term, every, label, against, document, topic, code, words):
    """The columns that a statement shares with its command, or None if it has no command."""
    graph = {"document": document} if document else {"label": label}
    questions = {
        "top_terms": lambda: corpus.terms(),
        "term_neighbors": lambda: corpus.neighbors(term),
        "term_documents": lambda: corpus.context(term),
        "trend": lambda: corpus.trend(term, every=every or None),
        "label_terms": lambda: corpus.terms(label=label)[_KEY_TERMS],
        "compare": lambda: corpus.compare(f"label={label}", f"label={against}")[_KEY_TERMS],
        "search": lambda: corpus.search(words)[["id", "score"]],
        "similar": lambda: corpus.similar(document)[["id", "score"]],
        "topics": lambda: corpus.topics(quotes=0).assign(terms=lambda table: table["terms"].map(", ".join)),
        "topic_documents": lambda: pd.DataFrame(
            {"id": corpus.topics(where=f"topic={topic}", quotes=1)["quote_ids"].iloc[0]}
        ),
        "codebook": lambda: corpus.codebook(),
        "code_documents": lambda: corpus.documents(f"code={code}", limit=20)[["id"]],
        **{by: lambda: corpus.terms(name, **graph)[["term", "score"]] for by in ("degree", "pagerank", "closeness")},
    }
    try:
        return questions[name]() if name in questions else None
    except GraphwordsError:
        return pd.DataFrame()


def assert_equals_command(rows, corpus, name, **inputs):
    """`rows` are a statement's, as values or as the text of Browser's cells."""
    expected, about = commands_answer(corpus, name, **inputs), (name, inputs, rows[0]["note"])
    assert rows[0]["note"], about
    if expected is None:
        return
    found = pd.DataFrame([row for row in rows if next(iter(row.values())) is not None], columns=list(rows[0]))
    found = found.head(1) if name == "topic_documents" else found
    assert len(found) == len(expected), about
    for column in expected if len(expected) else ():
        if pd.api.types.is_numeric_dtype(expected[column]):
            nearest = 6e-5 if column == "score" and expected[column].max() <= 1 else _ROUNDING.get(column, 0)
            values = pytest.approx(expected[column].tolist(), abs=nearest, nan_ok=True)
            assert found[column].astype(float).tolist() == values, (column, about)
        else:
            assert found[column].tolist() == expected[column].tolist(), (column, about)
