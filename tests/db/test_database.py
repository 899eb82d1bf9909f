import datetime
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphwords.errors import DatabaseError, InputError

COUNT = "MATCH (n) RETURN count(n) AS nodes"


def test_what_is_written_can_be_read(database):
    text = "a 'quoted' `word`\n} // 言葉"
    assert database.write("CREATE (n:Note {text: $text}) RETURN n.text AS text", text=text) == [{"text": text}]
    assert database.read("MATCH (n:Note) RETURN n.text AS text") == [{"text": text}]


def test_any_parameter_name_works(database):
    params = dict.fromkeys(["statement", "self", "query", "parameters", "database_"], 1)
    statement = "RETURN " + " + ".join(f"${name}" for name in params) + " AS total"
    with database.transaction() as transaction:
        for run in (database.read, database.write, transaction.run):
            assert run(statement, **params) == [{"total": 5}]


def test_a_transaction_commits_only_on_a_clean_exit(database):
    def create(then):
        with database.transaction() as transaction:
            transaction.run("CREATE (:Note)")
            transaction.run(then)

    with pytest.raises(DatabaseError, match="by zero"):
        create(then="RETURN 1 / 0")
    assert database.read(COUNT) == [{"nodes": 0}]
    create(then="CREATE (:Note)")
    assert database.read(COUNT) == [{"nodes": 2}]


def test_an_interrupted_transaction_is_rolled_back(database):
    def interrupted():
        with database.transaction() as transaction:
            transaction.run("CREATE (:Note)")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert database.read(COUNT) == [{"nodes": 0}]


def test_threads_can_share_a_database(database):
    def write_then_read(number):
        database.write("CREATE (:Note {number: $number})", number=number)
        return database.read("MATCH (n:Note {number: $number}) RETURN n.number AS number", number=number)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write_then_read, range(24))) == [[{"number": number}] for number in range(24)]


def test_a_table_holds_plain_values(database):
    statement = """CREATE path = (a:A {day: date('2024-02-29')})-[r:R {count: $count}]->(:B)
        RETURN a, r, path, [{at: localdatetime('2024-01-02T03:04')}] AS nested, duration('P1DT2H') AS span,
               point({x: 1, y: 2}) AS point"""
    columns, rows = database.table(statement, {"count": 2}, write=True)
    a = {"labels": ["A"], "properties": {"day": datetime.date(2024, 2, 29)}}
    r = {"type": "R", "properties": {"count": 2}}
    assert columns == ["a", "r", "path", "nested", "span", "point"]
    assert rows[0][:4] == [
        a,
        r,
        [a, r, {"labels": ["B"], "properties": {}}],
        [{"at": datetime.datetime(2024, 1, 2, 3, 4)}],
    ]
    assert rows[0][4:] == ["P1DT2H", {"srid": 7203, "coordinates": [1.0, 2.0]}]


def test_an_empty_table_keeps_its_columns(database):
    assert database.table("MATCH (n:Absent) RETURN n.text AS text") == (["text"], [])


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("CREATE (:Note)", "add --write"),
        ("MATCH (n) RETRUN n", r"not valid: Invalid input 'RETRUN'.*column 11"),
        ("RETURN $missing", "missing"),
        ("RETURN date('-0005-01-01')", "Python cannot represent"),
        ("UNWIND range(1, 2000000000) AS n RETURN size(collect(n))", "out of memory.*--heap"),
        ("LOAD CSV FROM 'file:///../password' AS line RETURN line", "refused"),
    ],
)
def test_a_failed_statement_is_one_line_and_harms_nothing(database, statement, message):
    with pytest.raises(DatabaseError, match=message) as caught:
        database.table(statement)
    assert "\n" not in str(caught.value)
    assert database.read(COUNT) == [{"nodes": 0}]


@pytest.mark.parametrize(("statement", "value"), [("", 1), ("RETURN $value", 2**70), ("RETURN $value", object())])
def test_what_cannot_be_sent_is_an_input_error(database, statement, value):
    with pytest.raises(InputError, match="cannot be sent"):
        database.table(statement, {"value": value})


def test_ctrl_c_abandons_a_running_statement(database):
    database.write("CREATE (:Note)")
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b MATCH (n) RETURN sum(a % b)"
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt), database.transaction() as transaction:
        transaction.run(endless)
    signal.signal(signal.SIGINT, handler)
    assert database.read(COUNT) == [{"nodes": 1}]


def test_notifications_are_silent(database, caplog, recwarn):
    database.read("MATCH (a:Unheard), (b:Of) RETURN id(a), b.nothing")
    assert not caplog.records
    assert not recwarn.list
