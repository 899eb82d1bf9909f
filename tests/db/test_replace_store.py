import datetime
import random
from collections import Counter

import polars as pl
import pytest

from graphwords.db import connect
from graphwords.errors import DatabaseError
from graphwords.loader.offline import ImportFiles
from tests.store.stored import files_holding

TEXTS = ['two\r\nlines, "quoted" \\" é \x1e', ""]
LONG = ['1,"a"\n' * 800_000, "b" * 4_000_000]
# Several files' worth of texts that look like rows themselves.
PARTS = ['"', ",", "\n", "\r", "7", "é", "\\", "\ufeff", "😀", '",\n"']
CONFUSING = ["a" + "".join(random.Random(seed).choices(PARTS, k=500)) for seed in range(4000)]


@pytest.mark.restarts
def test_the_import_takes_the_old_stores_place_and_leaves_no_trace_of_it(server, database):
    database.write("CREATE (:Note {text: $text})", text="erased words ✓ " * 20)
    assert files_holding(server.folder, "erased words")
    before = server.password, server.status()["bolt"]
    notes = pl.DataFrame({"text": TEXTS, "day": [datetime.date(2024, 2, 29), None]})
    with connect(server.folder) as other, server.scratch() as scratch:
        files = ImportFiles(scratch)
        files.add_nodes("Note", notes)
        for texts in (["plain"], LONG, CONFUSING, ["plain"] * 2):
            files.add_nodes("Text", pl.DataFrame({"text": texts}))
        files.add_relationships("NEXT", pl.DataFrame({"source": [0], "target": [1], "weight": [0.1]}), 0, 0)
        database.replace_store(*files.tables, files.whole_bytes)
        for connection in (database, other):
            _, rows = connection.table("MATCH (a:Note)-[r:NEXT]->(b) RETURN a.text, b.text, a.day, b.day, r.weight")
            assert rows == [[*TEXTS, datetime.date(2024, 2, 29), None, 0.1]]
    [stored] = database.read("MATCH (n:Text) RETURN collect(n.text) AS texts")
    assert Counter(stored["texts"]) == Counter(LONG + CONFUSING + ["plain"] * 3)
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
