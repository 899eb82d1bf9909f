import doctest
import re

import pytest

from tools import examples
from tools.reference import DOCS, pages

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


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


def test_the_examples_print_what_the_pages_show(server, database, monkeypatch):
    stale, seen = [], set()
    for example, printed in examples.run_all(server.folder):
        if not examples.agrees(example.command, example.shown, printed):
            stale.append(f"{example.page.name}: {example.command}\n{printed}")
        if example.page.stem == "servers":  # The tickets are still as the demo loads them.
            assert all(database.read(statement) for statement in blocks("schema.md", "cypher"))
        seen.add(example.page.stem)
    assert seen == {"tutorial", *examples.LOOKUP}
    assert not stale, "\n".join(["run python -m tools.examples", *stale])

    monkeypatch.setenv("GRAPHWORDS_DB", str(server.folder))
    for page in ("python.md", "method.md"):
        session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, None, 0)
        failed, tried = doctest.DocTestRunner(verbose=False).run(session)
        assert tried
        assert not failed
    exec("\n".join(blocks("../README.md", "python")), {})


@pytest.mark.parametrize(
    ("command", "printed", "agrees"),
    [
        ("topics", "1  98  refund, card  +11.4%\n2  78  wifi drops  -10.5%\n", True),
        ("topics", "1  60  refund, card  +11.1%\n2  41  wifi drops  -10.5%\n", False),
        ("topics", "1  97  login, loop  +11.1%\n2  79  late parcel  -10.5%\n", False),
        ("topics", "1  97  refund, card  +11.1%\n", False),
        ("pairs", "1  98  refund, card  +11.1%\n2  79  wifi drops  -10.5%\n", False),
    ],
)
def test_only_answers_of_the_encoder_or_a_solver_may_differ_a_little(command, printed, agrees):
    shown = "1  97  refund, card  +11.1%\n2  79  wifi drops  -10.5%\n"
    assert examples.agrees(f"graphwords {command}", shown, printed) == agrees
