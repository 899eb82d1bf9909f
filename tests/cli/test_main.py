import csv
import io
import json
import os
import subprocess
import sys

import click
import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse

from graphwords.cli import main
from graphwords.cli.output import Output

LOADED = {"read": 3, "loaded": 2, "unchanged": 0, "skipped": 1, "added": 2, "replaced": 0}
AWKWARD = ["=SUM(A1)", "-5", "two\x1ecolumns", "[red]\x1b[2J", None]


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def rows(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def commands(group=main, path=()):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        yield (*path, name)
        yield from commands(command, (*path, name)) if isinstance(command, click.Group) else ()


@pytest.fixture
def tickets(tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text("ID;Text;Label;Region\n007;login loop again;NA;north\n;;x;south\n8;refund please;None;south\n")
    return path


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_help_has_an_example(path):
    assert f"graphwords {' '.join(path)}" in run(*path, "--help").stdout.partition("Example")[2]


def test_version_and_completion():
    assert "0.1.0" in run("--version").stdout
    asking = {"_GRAPHWORDS_COMPLETE": "bash_complete", "COMP_WORDS": "graphwords nei", "COMP_CWORD": "1"}
    assert run(prog_name="graphwords", env=asking).stdout == "plain,neighbors\n"


def test_a_closed_pipe_ends_quietly():
    read, write = os.pipe()
    os.close(read)
    result = subprocess.run([sys.executable, "-m", "graphwords", "queries"], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert result.stderr == b""


def test_text_stays_text_in_every_format(capsys):
    printed = {}
    for name in ("csv", "json", "table"):
        Output(name).show_rows(["text", "n"], [(text, np.int64(1)) for text in AWKWARD])
        printed[name] = capsys.readouterr().out
    cells = [row[0] for row in csv.reader(io.StringIO(printed["csv"]))]
    assert cells == ["text", "'=SUM(A1)", "-5", "two\ncolumns", "[red]\x1b[2J", ""]
    assert json.loads(printed["json"])[::4] == [{"text": "=SUM(A1)", "n": 1}, {"text": None, "n": 1}]
    assert "[red] [2J" in printed["table"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["load", "missing.csv"], "missing.csv"),
        (["load", "tickets.csv", "--text", "body"], "--text"),
        (["load", "tickets.csv", "--window", "1"], "window"),
        (["load", "tickets.csv", "--stop-words", "none.txt"], "none.txt"),
        (["features", "tickets.csv", "-o", "no/such/x.npz"], "x.npz"),
        (["terms"], "graphwords load"),
    ],
)
def test_a_mistake_gives_one_line_and_makes_no_database(tickets, arguments, named):
    result = run(*arguments, "--quiet")
    lines = result.stderr.removeprefix("Skipped row 3 of tickets.csv: has no id\n").splitlines()
    assert (result.exit_code, result.stdout, len(lines)) == (1, "", 1)
    assert named in result.stderr
    assert os.listdir() == ["tickets.csv"]


def test_a_dry_run_shows_its_choices_and_makes_no_database(tickets):
    result = run("load", tickets, "--dry-run", "--format", "json")
    assert json.loads(result.stdout) == [LOADED]
    assert all(note in result.stderr for note in ("Skipped row 3", "label: Label", "id 007, label NA: login loop"))
    assert os.listdir() == ["tickets.csv"]


def test_the_store_from_load_to_drop(tickets, server, server_uri, monkeypatch):
    monkeypatch.setenv("GRAPHWORDS_DB", str(server.folder))
    assert rows("load", tickets, "--window", 2) == [LOADED]
    assert rows("stats")[0].items() >= {"documents": 2, "labels": 2, "terms": 5, "edges": 3}.items()
    assert "another corpus" in run("demo").stderr
    assert rows("hide", "Refund") == rows("hide", "--list") == [{"term": "Refund", "hidden": True}]
    assert rows("rank", "--scope", "label", "--centrality", "closeness")[0]["kept"] == "degree, closeness"
    assert rows("cypher", "MATCH (d:Document {id: $id}) RETURN d.region", "--param", "id=007") == [
        {"d.region": "north"}
    ]
    assert "--write" in run("cypher", "MATCH (n) DETACH DELETE n").stderr
    assert rows("features", "-o", "x.npz")[0]["weights"] == sparse.load_npz("x.npz").nnz == 5
    assert list(np.load("x.npz")["ids"]) == ["007", "8"]
    assert [run("delete", "8", input=answer).exit_code for answer in ("n\n", "")] == [1, 1]
    assert run("delete", "--yes").exit_code == run("delete", "--where", "regoin=south", "--yes").exit_code == 1
    assert "Delete 1 document" in run("delete", "--where", "region=south", input="y\n").stderr
    assert rows("drop", "--yes", "--db", server_uri) == [{"deleted": 1}]
    assert "no corpus" in run("stats").stderr


@pytest.mark.parametrize(("options", "lengths"), [([], [1, 1]), (["--norm", "none"], [3**0.5, 2**0.5])])
def test_rows_are_scaled_unless_that_is_turned_off(tickets, options, lengths):
    rows("features", tickets, "-o", "x.npz", "--scheme", "tf", *options)
    assert np.linalg.norm(sparse.load_npz("x.npz").toarray(), axis=1) == pytest.approx(lengths)
