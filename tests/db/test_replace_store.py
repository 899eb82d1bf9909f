import datetime

import polars as pl
import pytest

from graphwords.db import connect
from graphwords.errors import DatabaseError
from tests.store.stored import files_holding

TEXTS = ['two\r\nlines, "quoted" \\" é \x1e', ""]
LONG = ['1,"a"\n' * 800_000, "b" * 4_000_000]


@pytest.mark.restarts
def test_the_import_takes_the_old_stores_place_and_leaves_no_trace_of_it(server, database):
    database.write("CREATE (:Note {text: $text})", text="erased words ✓ " * 20)
    assert files_holding(server.folder, "erased words")
    before = server.password, server.status()["bolt"]
    notes = pl.DataFrame({":ID": [0, 1], "text": TEXTS, "day:date": [datetime.date(2024, 2, 29), None]})
    with connect(server.folder) as other, server.scratch() as scratch:
        notes.write_csv(scratch / "notes.csv")
        pl.DataFrame({":ID": [2, 3], "text": LONG}).write_csv(scratch / "long.csv")
        (scratch / "header.csv").write_text(":START_ID,:END_ID,weight:double\n")
        (scratch / "edges.csv").write_text("0,1,0.1\n")
        database.replace_store(
            [("Note", [scratch / "notes.csv"]), ("Long", [scratch / "long.csv"])],
            [("NEXT", [scratch / "header.csv", scratch / "edges.csv"])],
            longest_text=len(LONG[0]),
        )
        for connection in (database, other):
            _, rows = connection.table("MATCH (a:Note)-[r:NEXT]->(b) RETURN a.text, b.text, a.day, b.day, r.weight")
            assert rows == [[*TEXTS, datetime.date(2024, 2, 29), None, 0.1]]
    assert database.read("MATCH (n:Long) WHERE n.text IN $texts RETURN count(n) AS n", texts=LONG) == [{"n": 2}]
    assert database.read("SHOW LOOKUP INDEXES YIELD state") == [{"state": "ONLINE"}] * 2
    assert (server.password, server.status()["bolt"]) == before
    assert not files_holding(server.folder, "erased words")
    assert not list((server.folder / "scratch").iterdir())


def test_a_failed_import_changes_nothing(server, database, tmp_path):
    database.write("CREATE (:Note)")
    pid = server.status()["pid"]
    (tmp_path / "notes.csv").write_text(":ID,count:long\n0,many\n")
    with pytest.raises(DatabaseError, match=r"changed nothing.*many") as caught:
        database.replace_store([("Note", [tmp_path / "notes.csv"])], [])
    assert "\n" not in str(caught.value)
    assert server.status()["pid"] == pid
    assert database.read("MATCH (n) RETURN count(n) AS notes") == [{"notes": 1}]
