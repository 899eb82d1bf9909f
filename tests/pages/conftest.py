import pandas as pd
import pytest

from graphwords import Corpus
from tests.conftest import empty
from tests.pages.chromium import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def loaded(server):
    """A function that makes a file, or some columns, the server's corpus."""
    with Corpus(server.folder) as corpus:

        def load(source, **options):
            empty(corpus.database)
            corpus.load(pd.DataFrame(source) if isinstance(source, dict) else source, engine="local", **options)
            return corpus

        yield load
