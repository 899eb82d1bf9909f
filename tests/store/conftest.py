import pytest

from graphwords import Corpus


@pytest.fixture
def corpus(server, database):
    """An empty corpus in the managed folder."""
    with Corpus(server.folder) as opened:
        yield opened


@pytest.fixture
def remote(server_uri):
    """An empty corpus on the same server, reached as a user's own: every write goes over Bolt."""
    with Corpus(server_uri) as opened:
        yield opened
