import pytest

from graphwords.db import BusyError, connect
from graphwords.errors import DatabaseError, MissingGdsError


def test_a_uri_reaches_the_same_data_and_finds_gds(server_uri, database):
    database.write("CREATE (:Note {text: 'hello'})")
    with connect(server_uri) as remote:
        assert (remote.server, remote.name, remote.has_gds) == (None, server_uri, True)
        assert remote.read("MATCH (n) RETURN n.text AS text") == [{"text": "hello"}]
        with pytest.raises(DatabaseError, match="not a folder"):
            remote.replace_store([], [])


@pytest.mark.parametrize("password", ["neo4j", "guessed-secret", ""])
def test_a_wrong_or_default_password_is_refused_and_not_printed(server_uri, monkeypatch, password):
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    with pytest.raises(DatabaseError, match="NEO4J_PASSWORD") as caught:
        connect(server_uri)
    assert "secret" not in str(caught.value)


def test_an_unknown_database_is_named(server_uri, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "absent")
    with pytest.raises(DatabaseError, match="'absent'; check NEO4J_DATABASE"), connect(server_uri) as remote:
        remote.read("RETURN 1")


def test_a_newer_server_without_gds_works_through_routing(newer_server_uri):
    with connect(newer_server_uri) as first, connect(newer_server_uri) as second:
        with first.writer_lock(), first.transaction() as transaction:
            transaction.run("CREATE (:Note)")
            with pytest.raises(BusyError), second.writer_lock(wait=False):
                pass
        assert second.table("MATCH (n) RETURN labels(n) AS labels") == (["labels"], [[["Note"]]])
        assert not first.has_gds
        with pytest.raises(MissingGdsError):
            first.read("CALL gds.pageRank.stream('terms')")
