import contextlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from graphwords.cli import main
from tools.reference import DOCS, pages

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def run_line(line, monkeypatch):
    command, _, target = line.partition(" > ")
    if not line.startswith("graphwords "):
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
        return subprocess.run(line, shell=True, check=True)
    result = CliRunner().invoke(main, shlex.split(command, comments=True)[1:], catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.stderr}"
    return Path(target).write_text(result.stdout, encoding="utf-8") if target else result.stdout


def test_the_reference_pages_are_current():
    stale = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run python -m tools.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            assert re.search(rf"(?im)^#+ {anchor.replace('-', '[ -]')}$", path.read_text(encoding="utf-8")), anchor


def test_the_examples_run(server, database, monkeypatch):
    monkeypatch.setenv("GRAPHWORDS_DB", str(server.folder))
    first, *later = blocks("tutorial.md", "sh")
    for line in first.splitlines():
        run_line(line, monkeypatch)
    for session in blocks("../README.md", "console"):
        for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", session):
            assert run_line(line, monkeypatch).split() == shown.split()
    assert all(database.read(statement) for statement in blocks("schema.md", "cypher"))
    for line in "".join(later).splitlines():
        run_line(line, monkeypatch)
    names = {}
    with contextlib.redirect_stdout(None):
        exec(
            "\n".join(own for page in ("python.md", "method.md", "../README.md") for own in blocks(page, "python")),
            names,
        )
    assert names["features"].matrix.shape[0] == 4
