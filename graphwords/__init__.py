"""Graph-of-words text analytics on Neo4j."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphwords.errors import GraphwordsError

if TYPE_CHECKING:
    from graphwords.classify.classifier import GraphClassifier
    from graphwords.classify.vectorizer import GraphVectorizer
    from graphwords.corpus import Corpus

__all__ = ["Corpus", "GraphClassifier", "GraphVectorizer", "GraphwordsError"]

# Imported on first use: a query needs no scikit-learn, and an estimator no driver.
_MODULES = {"Corpus": "corpus", "GraphClassifier": "classify.classifier", "GraphVectorizer": "classify.vectorizer"}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
