"""Real Neo4j servers for the tests, and a guard that keeps them away from anyone's own database."""

import os

import pytest
from hypothesis import HealthCheck, settings

from graphwords.db import ManagedServer, connect
from graphwords.db.managed.configuration import PRIVATE_SETTINGS
from tests.newer_neo4j import newer_neo4j

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")

# A test's Java lives too briefly to repay the optimising compiler or a parallel collector's threads.
SHORT_LIVED_JAVA = "-XX:TieredStopAtLevel=1 -XX:ParallelGCThreads=1"
# The tests empty and fill the database so often that Neo4j would plan each statement again every ten seconds.
KEPT_PLANS = {"dbms.cypher.min_replan_interval": "1h"}


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would hand out the files with the most tests first


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A restarted Neo4j is slow for a minute, so one worker takes the restarts and another keeps its server warm.

    The other tests follow a file at a time, those with servers of their own first, so that the workers end together.
    """

    def group(item):
        if marker := item.get_closest_marker("restarts"):
            return (2, "warm") if marker.kwargs.get("last") else (0, "restarts")
        if "server" in item.fixturenames:
            return (3, "pages") if item.path.parent.name == "pages" else (1, "warm")
        return 4 if item.path.parent.name in ("db", "store") else 5, item.path.stem

    items.sort(key=lambda item: group(item)[0])
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)[1]))


def clear_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith("NEO4J_") or name in ("GRAPHWORDS_DB", "GRAPHWORDS_HEAP", "GRAPHWORDS_PAGE_CACHE"):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True, scope="session")
def _isolated_session():
    """Fixtures wider than one test are set up before `_isolated`."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        clear_environment(monkeypatch)
        monkeypatch.setenv("JDK_JAVA_OPTIONS", SHORT_LIVED_JAVA)
        for name, value in KEPT_PLANS.items():
            monkeypatch.setitem(PRIVATE_SETTINGS, name, value)
        yield


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    clear_environment(monkeypatch)
    monkeypatch.chdir(tmp_path)


def empty(database):
    """Delete every node and relationship; constraints and indexes stay."""
    database.write("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS")
    database.write("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 10000 ROWS")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A managed server with GDS. Each xdist worker has its own."""
    managed = ManagedServer(tmp_path_factory.mktemp("server") / "test corpus.db")
    try:
        managed.start(heap="512m", page_cache="256m")
        yield managed
    finally:
        managed.stop()


@pytest.fixture
def database(server, request):
    """An empty database on `server`."""
    with connect(server.folder) as opened:
        empty(opened)
        pid = server.status()["pid"]
        yield opened
    assert server.status()["pid"] == pid or request.node.get_closest_marker("restarts"), "Mark the test `restarts`."


@pytest.fixture
def server_uri(server, database, monkeypatch):
    """The emptied `server` as if it were someone's own: its URI, with the login in the environment."""
    monkeypatch.setenv("NEO4J_USERNAME", "neo4j")
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    return server.status()["bolt"]


@pytest.fixture(scope="session")
def newer_server(tmp_path_factory):
    with newer_neo4j(tmp_path_factory.mktemp("newer")) as uri_and_password:
        yield uri_and_password


@pytest.fixture
def newer_server_uri(newer_server, monkeypatch):
    """The neo4j:// URI of an empty, recent Neo4j without GDS, with the login in the environment."""
    uri, password = newer_server
    monkeypatch.setenv("NEO4J_USERNAME", "neo4j")
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    with connect(uri) as opened:
        empty(opened)
    return uri
