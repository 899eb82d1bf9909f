import csv
import re
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from graphwords.cli import main
from graphwords.db.managed.browser_jar import ASSETS, INPUTS, statements
from tests.pages.chromium import Guide
from tests.pages.commands import assert_equals_command
from tests.pages.samples import AWKWARD_LABELS, TICKETS, WHOLE_WORDS, awkward_columns

STATEMENTS = statements()
BLANK = dict.fromkeys(INPUTS, "")
TYPED = {
    "term": "Refund.",
    "every": "month",
    "label": "login",
    "against": "billing",
    "document": "T-1002",
    "topic": "2",
    "code": "refunds",
    "words": "crashing apps",
}
WORDS = [
    "refund/chargeback", "loop login", '"login loop"', "好吃", "Don’t", "paying", "planet", "rebooted", "the", "wi-fi",
    "C++", "log in to", "customer services", "fee", "united", "U.S", "only-tested", "?!",
]  # fmt: skip
# Painting earlier answers, and animations, would take most of the time.
QUICK = """* { animation: none !important; transition: none !important }
:not(.graphwords-column) > [data-old], [data-testid="frameCommand"] { display: none }"""
COPIED = "The parcel never came and the courier will not answer my calls"
UNTIDY = [
    "Refund/chargeback, please. Refund. I am paying for a plan that I don’t use 😡",
    "味道 不错 好吃 送餐 太慢",
    "好吃，很快。C++ and Wi-Fi in the U.S. are fine",
    "@united said that United lost it, see http://t.co/refund and the login-loop fee",
    "Customer service said that the customer services price is a pay-as-you-go fee",
    *[COPIED] * 7,
    *["parcel late"] * 3,
    " ".join(f"filler{number}" for number in range(700)),
    "only-tested refund",
]


def tickets(size):
    """With copies, several labels, a test split, undated documents, a stray date, and a week that has none."""
    rows = pd.read_csv(TICKETS, dtype=str)
    rows = rows[~rows["date"].between("2026-02-02", "2026-02-08")].iloc[:: len(rows) // size]
    rows = pd.concat([pd.read_csv(TICKETS, dtype=str, nrows=2), rows]).drop_duplicates("id")
    labels = [("billing", "login", "billing;login")[number % 3] for number in range(len(UNTIDY))]
    more = pd.DataFrame({"id": [f"T-{number}" for number in range(len(UNTIDY))], "body": UNTIDY, "queue": labels})
    more.loc[0, "date"] = "1970-01-01"
    rows = pd.concat([rows, more], ignore_index=True)
    return rows.assign(split=["test" if row % 40 == 39 or row == len(rows) - 1 else "train" for row in rows.index])


def ready(loaded, size, **options):
    corpus = loaded(tickets(size), text=["subject", "body"], label="queue", label_separator=";", **options)
    corpus.hide("said")
    corpus.topics(meaning=False)
    corpus.codebook_add("refunds", "has=refund")
    corpus.codebook_add("wifi", "has=wifi,router")
    corpus.dashboard()
    return corpus


def ask(corpus, name, **inputs):
    return corpus.database.read(STATEMENTS[name], **BLANK | inputs)


def check(corpus, name, **inputs):
    rows = ask(corpus, name, **inputs)
    assert_equals_command(rows, corpus, name, **BLANK | inputs)
    return rows


def examples(corpus):
    """What empty boxes stand for."""
    topics, sizes = corpus.topics(quotes=0), corpus.documents("split=train")["labels"].explode().value_counts()
    labels = sorted(sizes.index, key=lambda label: (-sizes[label], label))
    return {
        "term": (term := topics.sort_values("topic")["terms"].iloc[0][0]),
        "words": term,
        "every": "",
        "label": labels[0],
        "against": labels[1],
        "document": ask(corpus, "document_text")[0]["id"],
        "topic": topics["topic"].iloc[0],
        "code": corpus.codebook()["code"].iloc[0],
    }


def shown(frame):
    """An answer's heading, its table's rows, and the captions and number of edges in its picture."""
    return frame.evaluate("""frame => {
        const texts = (parent, selector) => [...parent.querySelectorAll(selector)].map(cell => cell.textContent)
        const columns = texts(frame, "th").slice(1)
        return {
            note: frame.querySelector("[data-note]").dataset.note,
            rows: [...frame.querySelectorAll("tbody tr")].map(row => texts(row, "td").slice(1)
                .map((text, place) => [columns[place], text === "null" ? null : text])),
            captions: texts(frame, "g.node").map(text => text.trim()),
            edges: frame.querySelectorAll("g.relationship").length,
        }
    }""")


def press_every_button(guide, corpus, inputs, left_empty=INPUTS):
    """On a slide with a box to be `left_empty`, first with none filled in. Gives the last answer of each statement."""
    guide.open("Overview")
    answers, passes = {}, [(BLANK, examples(corpus)), (inputs, inputs)]
    while True:
        boxes = guide.slide.locator("[name]").evaluate_all("boxes => boxes.map(box => box.name)")
        buttons = guide.slide.locator("button").evaluate_all("all => all.map(one => [one.value, one.textContent])")
        for typed, meant in passes[set(boxes).isdisjoint(left_empty) :]:
            guide.fill(**{box: typed[box] for box in boxes})
            for name, title in buttons:
                answer = answers[name] = shown(guide.press(title))
                if answer["captions"]:
                    assert answer["note"]
                    assert all(answer["captions"]), name
                    assert len(answer["captions"]) <= 60
                else:
                    assert answer["rows"][0][0][1] is not None, answer["note"]
                    assert_equals_command(list(map(dict, answer["rows"])), corpus, name, **meant)
        if not guide.turn():
            break
    while guide.turn("previous"):
        pass
    assert guide.title == "Overview"
    assert answers.keys() == STATEMENTS.keys()
    assert guide.outside == []
    assert [error for error in guide.errors if "Content Security Policy" not in error] == []
    return answers


@pytest.fixture(scope="module")
def guide(browser, server):
    guide = Guide(browser, server, width=800, height=500)
    guide.page.add_style_tag(content=QUICK)
    return guide


def test_every_statement_has_a_button_and_its_inputs_a_box():
    slides = (ASSETS / "guide.html").read_text(encoding="utf-8").split("<slide>")
    boxes = {
        name: set(re.findall(r'name="(\w+)"', slide))
        for slide in slides
        for name in re.findall(r'<button value="(\w+)"', slide)
    }
    assert boxes.keys() == STATEMENTS.keys()
    for name, text in STATEMENTS.items():
        assert set(re.findall(r"\$(\w+)", text)) <= boxes[name] <= set(INPUTS), name
        assert ";" not in text, "Browser would take it for a script of several statements"


class TestOnAPlainCorpus:
    @pytest.fixture(scope="class")
    @classmethod
    def corpus(cls, loaded):
        return ready(loaded, 270)

    def test_dashboard_opens_browser_without_telling_the_password(self, corpus, server, monkeypatch):
        opened = []
        monkeypatch.setattr("click.launch", opened.append)
        for flags in (["--no-open"], []):
            result = CliRunner().invoke(main, ["dashboard", "--db", str(server.folder), *flags])
            assert server.browser_url in result.stdout
            assert str(server.folder / "password") in result.stderr
            assert server.password not in result.output
        assert opened == [server.browser_url]
        assert not list(Path().iterdir())

    def test_every_button_gives_the_commands_rows_and_the_guide_stays(self, corpus, guide):
        answers = press_every_button(guide, corpus, TYPED)
        assert answers["top_edges"]["edges"] == 30
        assert set(answers["term_network"]["captions"]) == {"refund", *corpus.neighbors("refund", limit=10)["term"]}
        assert set(answers["label_network"]["captions"]) == set(corpus.terms(label="login")["term"])
        assert guide.frames.count() == 15

    def test_what_is_in_the_box_is_what_is_asked(self, corpus, guide):
        guide.open("One term")
        box = guide.box("term")
        box.fill('"login lop"')  # as a paste does, with no key
        for key in ("ArrowLeft", "ArrowLeft", "o"):
            box.press(key)
        assert guide.title == "One term"
        assert "the phrase ‘login loop’" in shown(guide.answer(lambda: box.press("Enter")))["note"]
        guide.open("Trend")
        expect(guide.box("term")).to_have_value('"login loop"')
        assert shown(guide.press("Its trend", term="zork\\"))["note"].startswith("No document has the term ‘zork’")

    def test_the_files_for_someone_elses_server_can_be_imported(self, corpus, guide, server):
        login = {"NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": server.password}
        result = CliRunner().invoke(main, ["dashboard", "--db", server.status()["bolt"]], env=login)
        assert "Drop graphwords-favorites.zip" in result.stderr
        with zipfile.ZipFile("graphwords-favorites.zip") as archive:
            zipped = {archive.read(name).decode().partition("\n")[2] for name in archive.namelist()}
        with open("graphwords-favorites.csv", newline="", encoding="utf-8") as file:
            assert zipped == {row["query"] for row in csv.DictReader(file) if row["isFolder"] == "false"}
        assert zipped > set(STATEMENTS.values())

        page, style = guide.page, Path("graphwords-style.grass")
        style.write_text(style.read_text().replace("#CFE3FA", "#ABCDEF"))  # to tell it from the served one
        guide.drop(style)
        expect(guide.frames.nth(1)).to_contain_text("#ABCDEF")
        guide.drop(Path("graphwords-favorites.zip"))
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_test_id("expandFolder-graphwords").click()

        def run(title):
            page.get_by_test_id(f"scriptTitle-{title}").locator("..").get_by_title("Run").first.dispatch_event("click")

        run("Inputs")
        expect(guide.frames.nth(1)).to_contain_text('"against": ""')
        rows = shown(guide.answer(lambda: run("Compare")))["rows"]
        assert_equals_command(list(map(dict, rows)), corpus, "compare", **examples(corpus))
        picture = guide.answer(lambda: run("Term network"))
        expect(picture.locator("g.node circle[fill='#ABCDEF']").first).to_be_attached()
        page.get_by_test_id("navigationFavorites").click()

    @pytest.mark.parametrize("typed", WORDS)
    def test_a_typed_word_leads_to_the_commands_rows(self, corpus, typed):
        check_word(corpus, typed)

    def test_groups_are_counted_as_the_commands_count_them(self, corpus):
        for label, against in (("billing", "login"), ("shipping", "login")):
            check(corpus, "compare", label=label, against=against)
        for every in ("day", "quarter", "year"):
            check(corpus, "trend", term="login", every=every)
        assert 0 in [row["total"] for row in check(corpus, "trend", term="login")]
        for by in ("degree", "pagerank"):
            assert {"the", "said"}.isdisjoint(row["term"] for row in check(corpus, by, label="billing"))
        check(corpus, "similar", document=f"T-{len(UNTIDY) - 1}")
        name = corpus.topics()["name"].iloc[1]
        assert f"‘{name}’" in ask(corpus, "topic_documents", topic=name.upper())[0]["note"]

    def test_an_answer_says_what_it_leaves_out_or_why_it_is_empty(self, corpus):
        long = f"T-{len(UNTIDY) - 2}"
        for name, inputs, reason in [
            ("document_graph", {"document": long}, "25 of its 700 terms"),
            ("document_text", {"document": long}, "the first 5000 of its"),
            ("trend", {"term": "parcel"}, "Left out for having no date"),
            ("term_neighbors", {"term": "login loop"}, "is 2 terms in this corpus: login, loop"),
            ("term_documents", {"term": "log* OR pass"}, "For wildcards and operators"),
            ("search", {"words": "refnd"}, "These start alike: refund"),
            ("label_network", {"label": "biling"}, "There is no label ‘biling’. The largest are"),
            ("compare", {"label": "login", "against": "login"}, "takes two labels"),
            ("topic_network", {"topic": "99"}, "No topic has"),
            ("code_documents", {"code": "x"}, "There is no code"),
            *((name, {"document": "x"}, "No document has the id") for name in ("similar", "closeness")),
        ]:
            assert reason in ask(corpus, name, **inputs)[0]["note"]


def check_word(corpus, typed):
    check(corpus, "term_neighbors", term=typed)
    check(corpus, "search", words=typed)
    if typed != "?!":  # to the commands, a wildcard
        check(corpus, "term_documents", term=typed)
        check(corpus, "trend", term=typed)


class TestOnAStemmedCorpus:
    @pytest.fixture(scope="class")
    @classmethod
    def corpus(cls, loaded):
        lists = {"synonyms": [["price", "fee"]], "phrases": ["customer service"], "stop_words": ["the", "to"]}
        return ready(loaded, 135, stem=True, directed=True, **lists)

    def test_every_button_gives_the_commands_rows_in_real_words(self, corpus, guide):
        answers = press_every_button(guide, corpus, TYPED | {"term": "batteries"}, left_empty=["term", "words"])
        assert "battery" in answers["term_network"]["captions"]
        assert {"increase", "notice"} <= set(answers["document_graph"]["captions"])
        assert set(answers["label_network"]["captions"]) == set(corpus.terms(label="login")["term"])

    @pytest.mark.parametrize("typed", WORDS)
    def test_a_typed_word_leads_to_the_commands_rows(self, corpus, typed):
        check_word(corpus, typed)

    def test_a_word_is_not_taken_for_another_that_it_starts_with(self, corpus):
        assert ask(corpus, "term_neighbors", term="paying") == ask(corpus, "term_neighbors", term="pay")
        assert ask(corpus, "term_neighbors", term="pay")[0]["term"]
        assert ask(corpus, "term_neighbors", term="planet")[0]["note"].startswith("No document has the term ‘planet’")

    def test_the_dictionary_keeps_no_word_of_a_deleted_document(self, corpus):
        def listed():
            return str(corpus.database.read("MATCH (page:GraphwordsWords) RETURN page.spellings, page.entries"))

        assert "chargebacks" in listed()
        corpus.delete("T-0")
        assert listed() == "[]"
        assert "Run `graphwords dashboard`" in ask(corpus, "search", words="refund")[0]["note"]
        corpus.dashboard()
        check(corpus, "search", words="refunded")


def test_awkward_text_stays_text_and_what_a_corpus_lacks_is_named(loaded, guide):
    columns = awkward_columns()
    del columns["date"]
    corpus = loaded(columns, **WHOLE_WORDS)
    guide.open("One label")
    assert "`tick`" in shown(guide.press("Its network", label=AWKWARD_LABELS[1]))["captions"]
    answer = shown(guide.press("Its typical terms"))
    assert AWKWARD_LABELS[1] in answer["note"]
    assert_equals_command(
        list(map(dict, answer["rows"])), corpus, "label_terms", **BLANK | {"label": AWKWARD_LABELS[1]}
    )
    assert not [error for error in guide.errors if error.startswith("dialog")]
    for name, lack in (
        ("trend", "no dates"),
        ("topics", "no topics"),
        ("network", "no topics"),
        ("codebook", "no codes"),
    ):
        assert lack in ask(corpus, name)[0]["note"]
