import base64
import csv
import io
import json
import shlex
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from graphwords.analytics.context import Reading
from graphwords.cells import csv_cell
from graphwords.cli import main
from graphwords.errors import InputError
from graphwords.pages.report.samples import pieces
from graphwords.settings import Settings
from graphwords.text.light import LightTokenizer
from tests.pages.chromium import Tab
from tests.pages.samples import (
    AWKWARD_LABELS,
    AWKWARD_TERMS,
    SCRIPT,
    TICKET_COLUMNS,
    WHOLE_WORDS,
    awkward_columns,
    scored_tickets,
)

OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"
# Of the points of a line that no box covers, the one farthest from the other lines, in the window.
SPOT = """edge => {
  const points = path => Array.from({length: 41}, (_, step) =>
    path.getPointAtLength(path.getTotalLength() * step / 40).matrixTransform(path.getScreenCTM()));
  edge.scrollIntoView({block: "center"});
  const others = [...document.querySelectorAll(".reach")].filter(path => path.parentNode != edge).flatMap(points);
  const room = at => Math.min(...others.map(other => Math.hypot(other.x - at.x, other.y - at.y)));
  const open = points(edge.lastElementChild).filter(at => document.elementFromPoint(at.x, at.y).closest(".edge"));
  const spot = open.slice(1, -1).map(at => [room(at), at.x, at.y]).sort((one, other) => other[0] - one[0])[0];
  return [edge.textContent.trim(), ...spot];
}"""
PANEL = """() => ["h3", "#how-many", "#listing", "cite", "mark"].map(
  part => [...document.querySelectorAll("#passages " + part)].map(found => found.textContent))"""


@pytest.fixture
def opened(browser):
    """Opens a report; in the end it must have had no error, and have called no host."""
    tab = Tab(browser, 1366, 650)

    def open_report(path="report.html"):
        tab.page.goto(Path(path).resolve().as_uri())
        return tab.page

    yield open_report
    tab.page.close()
    assert (tab.errors, tab.outside) == ([], [])


def saved(page, name):
    """A table's CSV file, as its link holds it."""
    link = page.locator(f"#table-{name} .save").get_attribute("href")
    return list(csv.DictReader(io.StringIO(base64.b64decode(link.partition(",")[2]).decode("utf-8-sig"), newline="")))


def frame(page, name):
    return pd.read_csv(io.StringIO(pd.DataFrame(saved(page, name)).to_csv(index=False)))


def assert_same(table, answer, *columns):
    for column in columns:
        assert table[column].tolist() == pytest.approx(answer[column].tolist(), nan_ok=True), column


def listed(command, server):
    """The documents that a command on the page gives."""
    program, name, *arguments = shlex.split(command)
    result = CliRunner().invoke(main, [name, "--db", str(server.folder), "--format", "csv", *arguments])
    assert (program, result.exit_code) == ("graphwords", 0), result.output
    return {row["id"].removeprefix("'") for row in csv.DictReader(io.StringIO(result.stdout))}


def assert_its_command_lists_its_documents(page, count, server):
    count.dispatch_event("click")
    _, (note,), (command,), quoted, _ = page.evaluate(PANEL)
    ids = listed(command, server)
    assert set(quoted) <= ids
    assert note.startswith((f"A random {len(quoted)} of {len(ids)} documents.", f"{len(ids)} document")), command
    return ids


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def sections(page):
    return page.locator("section").evaluate_all("sections => sections.map(section => section.id)")


class TestOnTheTickets:
    @pytest.fixture(scope="class")
    @classmethod
    def corpus(cls, loaded):
        corpus = loaded(scored_tickets(), **TICKET_COLUMNS)
        corpus.codebook_add("money, back", "has=refund*,charge*")
        return corpus

    @pytest.fixture(scope="class")
    @classmethod
    def report(cls, corpus, tmp_path_factory):
        path = tmp_path_factory.mktemp("report") / "tickets.html"
        return corpus.report(path, across="product", mean="score")["file"][0]

    def test_it_opens_on_findings(self, opened, report, corpus):
        page, largest = opened(report), corpus.topics(mean="score").iloc[0]
        assert sections(page) == ["topics", "codes", "rising", "across", "labels", "network", "terms", "settings"]
        assert texts(page, "#headlines b")[0] == largest["name"]
        assert "Lowers score most" in texts(page, "#headlines small")
        assert "login loop" not in texts(page, "#headlines li:has-text('Growing') b")[0]  # its spike is over
        row = page.locator("#topics article").first
        for shown in (
            largest["name"],
            largest["quotes"][0],
            str(largest["documents"]),
            f"{largest['mean']:.2f}",
            "pts",
        ):
            assert shown in row.text_content()
        assert row.bounding_box()["y"] < 450
        assert page.locator("#labels article .chart").count() == 6
        said = texts(page, "main")[0]
        notes = [*corpus.topics(mean="score").attrs["notes"], *corpus.rising().attrs["notes"]]
        assert [note for note in notes + corpus.codebook().attrs["notes"] if note not in said] == [
            "From 400 documents."
        ] * 3

    def test_the_network_is_readable(self, opened, report):
        page = opened(report)
        assert page.locator(".edge").count() == 60
        boxes = page.locator(".node").evaluate_all("nodes => nodes.map(node => node.getBoundingClientRect().toJSON())")
        for one, other in combinations(boxes, 2):
            apart = (one["right"] < other["left"], other["right"] < one["left"])
            assert any(apart) or one["bottom"] < other["top"] or other["bottom"] < one["top"]
        assert min(box["height"] for box in boxes) >= 16

    def test_every_figure_is_the_commands(self, opened, report, corpus):
        page = opened(report)
        for kind, ask, name in (("topic", corpus.topics, "name"), ("code", corpus.codebook, "code")):
            weeks, products = ask(across="week", mean="score"), ask(across="product")
            assert_same(frame(page, f"{kind}s"), weeks, name, "documents", "share", "change", "mean", "low", "pull")
            for table, part, answer in (("trend", "period", weeks), ("across", "group", products)):
                cells = answer.set_index(name)[list(answer.attrs["groups"])].stack().to_dict()
                assert frame(page, f"{kind}s-{table}").set_index([kind, part])["documents"].to_dict() == cells
        assert [row["quotes"] for row in saved(page, "topics")] == list(
            map(csv_cell, corpus.topics(quotes=5)["quotes"])
        )
        assert_same(
            frame(page, "labels-trend").query("label == 'billing'"), corpus.trend(where="label=billing"), "share"
        )
        assert_same(frame(page, "rising"), corpus.rising(), "documents", "expected", "q_value", "onset", "id")
        billing = frame(page, "label-terms").query("label == 'billing'")
        assert_same(billing, corpus.terms(label="billing", limit=8), "term", "documents", "q_value")
        ranked = dict(list(frame(page, "terms").groupby("ranking")))
        for by in ("pagerank", "topical"):
            assert_same(ranked[by], corpus.terms(by, limit=15), "term", "score", "documents")
        assert_same(ranked["pairs"], corpus.pairs(limit=15), "score", "documents")

    def test_a_click_on_any_count_shows_its_documents_and_the_command_that_lists_them(self, opened, report, server):
        page = opened(report)
        counts = page.locator("td.n button, .size button").evaluate_all(
            "all => all.filter(one => !one.closest('#rising')).map(one => [one.textContent, one.dataset.sample])"
        )
        samples = json.loads(page.locator("#sample-data").text_content())["samples"]
        assert len(counts) > 500
        assert [count for count, at in counts if f" {count} document" not in " " + samples[int(at)][1]] == []
        for part in (
            "#topics .lead button", "#topics .size button", "#topics .chart [data-sample]", "#codes .size button",
            "#codes .lead button", "#across .heat td button", "#labels .chart [data-sample]", "#labels .bars button",
            "#rising td.n button", ".node", ".edge", "#terms .bars button",
        ):  # fmt: skip
            assert assert_its_command_lists_its_documents(page, page.locator(part).last, server)

    @pytest.mark.parametrize("size", [(1366, 650), (360, 700)])
    def test_it_fits_the_window_and_passages_come_into_view(self, opened, report, size):
        page = opened(report)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate(OPEN_ALL)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        assert page.locator("#topics article .what").first.bounding_box()["width"] > 300
        page.locator(".node", has_text="courier").click()
        assert {mark.lower() for mark in texts(page, "#passages mark")} == {"courier"}
        for part in ("h3", "li", "#listing"):
            box = page.locator(f"#passages {part}").first.bounding_box()
            assert 0 <= box["y"] < size[1] - 15

    def test_a_print_keeps_every_column(self, opened, report):
        page = opened(report)
        page.set_viewport_size({"width": 680, "height": 960})  # A4, less margins of 15 mm
        page.emulate_media(media="print")
        page.evaluate(OPEN_ALL)
        cut = page.locator("td, th, .finding > *").evaluate_all(
            """all => all.filter(cell => !(cell.clientWidth && cell.scrollWidth <= cell.clientWidth + 1)
              || cell.getBoundingClientRect().right > 680).map(cell => cell.textContent)"""
        )
        assert cut == []
        assert page.locator(".scroll:visible").evaluate_all(
            "all => all.every(one => one.scrollHeight <= one.clientHeight + 1)"
        )

    def test_a_selection_has_its_own_edges_and_quotes_and_is_the_same_each_time(self, opened, corpus, server):
        result = CliRunner().invoke(main, ["report", "--where", "product=router", "--db", str(server.folder)])
        tickets = corpus.documents().set_index("id")
        inside = set(tickets.index[tickets["product"] == "router"])
        assert result.stderr == f"From {len(inside)} documents (product=router).\n"
        written = Path("report.html").read_text(encoding="utf-8")
        assert set() < {name for name in tickets.index if name in written} <= inside
        page = opened()
        counts = {f"{row['source']} + {row['target']}": row["documents"] for row in saved(page, "network")}
        assert page.locator(".edge").count() == len(counts) > 15
        assert {"drops + wifi", "wifi + drops"} & set(counts)
        for edge in page.locator(".edge").element_handles():
            name, room, x, y = edge.evaluate(SPOT)
            page.mouse.click(x, y)
            (title,), (note,), _, _, marks = page.evaluate(PANEL)
            assert (title, {mark.lower() for mark in marks}) == (name, set(name.split(" + ")))
            assert f"{counts[name]} documents" in note
            assert room > 4, name
        corpus.report("again.html", where="product=router")
        assert Path("again.html").read_text(encoding="utf-8") == written

    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ({"since": "2030"}, "nothing to report on in 0 documents"),
            ({"across": "prodcut"}, "Did you mean 'product'"),
            ({"mean": "product"}, "needs a column of numbers"),
            ({"every": "fortnight"}, "fortnight"),
            ({"across": "week", "every": "month"}, "give one of them"),
        ],
    )
    def test_a_slip_is_refused(self, corpus, options, message):
        with pytest.raises(InputError, match=message):
            corpus.report(**options)
        assert not list(Path().iterdir())


def test_awkward_terms_labels_and_ids_stay_text(loaded, opened, server):
    loaded(awkward_columns(), **WHOLE_WORDS).report(title=SCRIPT, across="shop")
    page = opened()
    assert texts(page, "h1") == [SCRIPT]
    assert set(texts(page, "#terms .bars bdi")) >= set(AWKWARD_TERMS)
    assert set(texts(page, "#labels h3 bdi")) == set(AWKWARD_LABELS)
    shown = set()
    for node in page.locator(".node").all():
        node.dispatch_event("click")
        shown |= set(texts(page, "#passages mark"))
    assert shown == set(AWKWARD_TERMS)
    assert (page.locator("script").count(), page.locator("img, cite b").count()) == (2, 0)
    for count in page.locator("#across .heat").last.locator("thead button, tr:last-child td button").all():
        assert assert_its_command_lists_its_documents(page, count, server)
    names = page.locator(".data").evaluate_all("all => all.map(table => table.id.slice('table-'.length))")
    cells = {cell for name in names for row in saved(page, name) for cell in row.values()}
    with page.expect_download() as download:
        page.locator("#table-labels .save").click()
    assert "'=sum(a1)" in Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert {"'=cmd()", "'=sum(a1)", SCRIPT, '"quoted"'} <= cells
    assert not [cell for cell in cells if cell.startswith("=")]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"text": ["the of"]}, set()),
        ({"text": ["refund"], "label": ["a"], "date": ["2024-01-01"]}, set()),
        ({"text": ["电池 屏幕", "שלום עולם", "हिन्दी भाषा"]}, {"电池", "屏幕", "שלום", "עולם", "हिन्दी", "भाषा"}),
    ],
)
def test_a_tiny_corpus_gets_the_sections_that_it_can_fill(loaded, opened, columns, words):
    loaded(columns).report()
    page = opened()
    assert sections(page) == ["topics", "network", "terms", "settings"]
    assert set(texts(page, ".node text")) == words


def test_untidy_dates_and_many_labels(loaded, opened, server):
    rows = range(180)
    days = [f"2024-01-{1 + row % 40 // 10 * 7:02}" if row % 3 else None for row in rows]
    days[1:3] = "1970-01-01", "2024-02-05"
    columns = {"text": [f"cables word{row % 30}" for row in rows], "label": [f"label {row % 30}" for row in rows]}
    corpus = loaded(columns | {"date": days, "split": ["train"] * 179 + ["test"]}, stem=True)
    corpus.report(every="week")
    page, trend = opened(), corpus.trend(where="label=label 2")
    assert trend["total"].tolist() == [*(days[:-1].count(f"2024-01-{day:02}") for day in (1, 8, 15, 22)), 0, 1]
    (cautions,) = texts(page, "#cautions")
    for words in ("no date: 60 documents", "such as 1970-01-01: 1 document", "2024-02-05 with 1", "1 test document"):
        assert words in cautions
    assert all(note in cautions for note in trend.attrs["notes"][1:])
    row = page.locator("#labels article.finding", has=page.get_by_text("label 2", exact=True))
    assert row.locator(".thin").count() == 1
    assert row.locator(".peak").text_content() == f"{trend['share'][:4].max():.1%}"
    early, late = (trend["documents"][at].sum() / trend["total"][at].sum() for at in (slice(2), slice(2, 4)))
    assert frame(page, "labels").set_index("label")["change"]["label 2"] == pytest.approx(late - early)
    result = CliRunner().invoke(main, ["trend", "word2", "--db", str(server.folder)])
    assert "highest 100%" not in result.stdout
    assert (page.locator("#labels .card").count(), page.locator("#labels .card:visible").count()) == (30, 6)
    assert {row["label"]: row["term"] for row in saved(page, "label-terms")} == {
        f"label {n}": f"word{n}" for n in range(30)
    }
    assert len(assert_its_command_lists_its_documents(page, page.locator(".node", has_text="cables"), server)) == 179


@given(st.lists(st.sampled_from(["bag", "lost", "other", "x" * 300, "电池", ",", " " * 150, "\n"]), max_size=150))
def test_a_passage_is_short_and_marks_each_term_that_its_text_holds(words):
    reading = Reading(*LightTokenizer(Settings()).spans(" ".join(words)))
    parts = pieces(reading, {"bag", "lost"})
    assert set(parts[1::2]) == {"bag", "lost"}.intersection(words)
    assert all(stretch.strip() in reading.text for stretch in "".join(parts).split("…"))
    assert len("".join(parts)) < 330
