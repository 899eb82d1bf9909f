"""The samples are model-written, in the shapes that the programs export."""

import csv
import io
import json
import logging
import random
from datetime import date, datetime

import pandas as pd
import pytest

from graphwords import Corpus
from graphwords.errors import InputError
from graphwords.readers import ReadOptions, Remembered, read_documents, stream_documents
from graphwords.readers.labels import LabelSpellings

QUALTRICS = [
    ["StartDate", "ResponseId", "Q1", "Q2", "Q3"],
    ["Start Date", "Response ID", "Score?", "Why that score?", "Anything else?"],
    [json.dumps({"ImportId": code}) for code in ("startDate", "_recordId", "QID1", "QID2_TEXT", "QID3_TEXT")],
    ["2024-03-01 09:00:00", "R_a", "10", "Quick delivery", ""],
    ["2024-03-02 10:00:00", "R_b", "3", "Parcel was damaged", "Call me"],
]
SURVEYMONKEY = [
    ["Respondent ID", "Start Date", "Which shops?", "", "How did you pay?", "", "What should we improve?"],
    ["", "", "North", "South", "Response", "Other (please specify)", "Open-Ended Response"],
    ["101", "03/04/2024 09:15:00 AM", "North", "South", "Card", "", "Shorter queues"],
    ["102", "03/05/2024 01:20:00 PM", "", "South", "Other", "A voucher", "Cheaper parking"],
]
TWEET = {"id": 1768000000000000000, "id_str": "1768000000000000123", "created_at": "Thu Mar 14 16:32:21 +0000 2024"}
NEW_TWEET = {"id": TWEET["id_str"], "text": "late again", "created_at": "2024-03-14T16:32:21.000Z", "author_id": "7"}


@pytest.fixture(params=["csv", "tsv", "xlsx", "pandas"])
def read_grid(request, read, workbook):
    def read_grid(rows, **options):
        if request.param == "xlsx":
            return read(workbook(Sheet=[[cell or None for cell in row] for row in rows]), "in.xlsx", **options)
        if request.param == "pandas":
            header = [cell or f"Unnamed: {place}" for place, cell in enumerate(rows[0])]
            return read_documents(pd.DataFrame(rows[1:], columns=header), ReadOptions(**options))
        csv.writer(text := io.StringIO(), delimiter="," if request.param == "csv" else "\t").writerows(rows)
        return read(text.getvalue(), f"in.{request.param}", **options)

    return read_grid


def seen(table, *columns):
    assert table.skipped.is_empty()
    return table.documents.select(columns or ("id", "text", "date")).rows()


@pytest.mark.parametrize("rows", [QUALTRICS, QUALTRICS[:2] + QUALTRICS[3:]])
@pytest.mark.parametrize("text", ["Q2", "why that score?"])
def test_qualtrics_header_rows_are_no_answers(read_grid, rows, text):
    table = read_grid(rows, text=text)
    assert seen(table) == [
        ("R_a", "Quick delivery", datetime(2024, 3, 1, 9)),
        ("R_b", "Parcel was damaged", datetime(2024, 3, 2, 10)),
    ]
    assert table.extra["q1"].to_list() == [10, 3]


def test_a_survey_with_several_texts_lists_them(read_grid):
    with pytest.raises(InputError, match=r"likely in 'Q2' \('Why that score\?'\), 'Q3' \('Anything else\?'\)\."):
        read_grid(QUALTRICS)


def test_surveymonkey_questions_span_their_blank_header_cells(read_grid):
    table = read_grid(SURVEYMONKEY, label="Which shops?")
    assert seen(table, "id", "text", "date", "labels") == [
        ("101", "Shorter queues", datetime(2024, 3, 4, 9, 15), ["North", "South"]),
        ("102", "Cheaper parking", datetime(2024, 3, 5, 13, 20), ["South"]),
    ]
    assert table.extra["how did you pay? - other (please specify)"].to_list() == [None, "A voucher"]


def test_header_rows_are_dropped_once_in_a_stream(write):
    answers = [["01/02/2024" if n < 1500 else "13/02/2024", f"R_{n}", "1", "fine", ""] for n in range(2500)]
    csv.writer(text := io.StringIO()).writerows(QUALTRICS[:3] + answers)
    tables = stream_documents(write(text.getvalue()), ReadOptions(text="Q2", date="StartDate"), 1000)
    assert [name for table in tables for name in table.documents["id"]] == [row[1] for row in answers]


def test_repeated_columns_are_all_read_in_any_number(read_grid):
    chance = random.Random(0)
    for count in (1, 2, 12):
        cells = [chance.choice(["", f"word{place}"]) for place in range(count)]
        comments = [cell and f"05/Mar/24 9:15 AM;5b10ac;{cell}; more" for cell in cells]
        rows = [["Summary", "Issue key", *["Labels"] * count, *["Comment"] * count], ["Loop", "A-1", *cells, *comments]]
        table = read_grid(rows, text=["Summary", "Comment"])
        filled = [cell for cell in cells if cell]
        text = "Loop\x1e" + "\x1e".join(f"{cell}; more" for cell in filled)
        assert seen(table, "id", "text", "labels") == [("A-1", text, filled)]
        assert table.extra.columns == []


@pytest.mark.parametrize("groups", [["Details", "", "Values"], ["Details", "Details", "Values"], ["", "About", ""]])
def test_a_row_that_groups_the_columns_is_not_the_header(read, groups):
    assert seen(read(",".join(groups) + "\nid,text,amount\nT1,slow,2\n")) == [("T1", "slow", None)]


@pytest.mark.parametrize(
    "cell",
    [
        *("2024/03/14 2:05:09 PM GMT+1", "2024/03/14 8:05:09 AM GMT-5", "2024/03/14 6:35:09 PM GMT+5:30"),
        *("2024/03/14 8:05:09 a.m. EST", "2024-03-14 14:05:09 CET", "2024-03-14 14:05:09 (CET)"),
        *("Thu Mar 14 13:05:09 +0000 2024", "Thu Mar 14 06:05:09 PDT 2024", "2024-03-14 10:05:09 UTC\u22123"),
    ],
)
def test_zones_give_utc(read, cell):
    assert seen(read(f"text,when\na,{cell}\n", date="when"), "date") == [(datetime(2024, 3, 14, 13, 5, 9),)]


@pytest.mark.parametrize("zone", ["IST", "CST", "(BST)"])
def test_a_zone_with_several_meanings_is_refused_by_name(read, zone):
    with pytest.raises(InputError, match=f"{zone.strip('()')} names several time zones"):
        read(f"text,when\na,2024/03/14 2:05:09 PM {zone}\n", date="when")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (json.dumps([{"tweet": TWEET | {"full_text": "late again"}}]), "in.json"),
        ("window.YTD.tweets.part0 = " + json.dumps([{"tweet": TWEET | {"full_text": "late again"}}]), "tweets.js"),
        (json.dumps(TWEET | {"text": "late…", "extended_tweet": {"full_text": "late again"}}), "in.jsonl"),
        (json.dumps({"statuses": [TWEET | {"text": "late again"}], "search_metadata": {}}), "in.json"),
        (json.dumps({"data": [NEW_TWEET], "includes": {"tweets": [{"id": "1", "text": "b"}]}}), "in.json"),
        (json.dumps({"data": [NEW_TWEET], "meta": {}}) + '\n{"meta": {"result_count": 0}}', "in.jsonl"),
        (json.dumps({"data": NEW_TWEET}), "in.jsonl"),
    ],
)
def test_tweets_keep_their_ids_and_whole_texts(read, content, name):
    assert seen(read(content, name)) == [(TWEET["id_str"], "late again", datetime(2024, 3, 14, 16, 32, 21))]


def test_a_reddit_thread_gives_its_post_and_every_reply(read):
    def listing(*items):
        return {"kind": "Listing", "data": {"children": [{"kind": kind, "data": data} for kind, data in items]}}

    replies = listing(("t1", {"id": "c", "body": "thanks", "replies": ""}), ("more", {"id": "d", "children": ["d"]}))
    post = listing(("t3", {"id": "a", "title": "Wifi", "selftext": "drops"}))
    content = json.dumps([post, listing(("t1", {"id": "b", "body": "reboot", "replies": replies}))])
    assert seen(read(content, "in.json"), "id", "text") == [
        ("a", "Wifi\x1edrops\x1e"),
        ("b", "\x1e\x1ereboot"),
        ("c", "\x1e\x1ethanks"),
    ]
    assert seen(read(json.dumps(post), "in.json", text="selftext"), "text") == [("drops",)]


def test_zendesk_tickets_need_no_option(read):
    ticket = {"id": 7, "subject": "Loop", "description": "again", "requester_id": 1, "created_at": "2024-03-14"}
    content = json.dumps({"tickets": [ticket], "users": [{"id": 1, "name": "A"}], "count": 1})
    assert seen(read(content, "in.json")) == [("7", "Loop\x1eagain", date(2024, 3, 14))]
    assert seen(read("Id,Requester,Subject,Created at\n7,A,Loop,2024-03-14\n")) == [("7", "Loop", date(2024, 3, 14))]


def test_a_nested_list_of_rows_is_found(read):
    assert seen(read('{"response": {"found": 1, "docs": [{"id": 1, "text": "a"}]}}', "in.json")) == [("1", "a", None)]


@pytest.mark.parametrize("title", ["", "Saved records\n"])
def test_web_of_science_keywords_are_no_ids(read, title):
    content = 'PT\tTI\tID\tAB\tPY\tUT\nJ\t"Smart" wind\tWAKES\tWe model\t2020\tWOS:1\t\nJ\tSun\t\tWe test\t\tWOS:2\t\n'
    assert seen(read(title + content, "savedrecs.txt")) == [
        ("WOS:1", '"Smart" wind\x1eWe model', date(2020, 1, 1)),
        ("WOS:2", "Sun\x1eWe test", None),
    ]


def test_tagged_records_join_their_lines_and_must_end(read):
    text = "FN Clarivate\nVR 1.0\nPT J\nAU Ash, B\n   Oak, C\nTI Wind\n   farms\nAB\xa0We model\nUT WOS:1\nER\n\nEF"
    table = read(text, "savedrecs.txt")
    assert seen(table) == [("WOS:1", "Wind farms\x1eWe model", None)]
    assert table.extra["au"].to_list() == ["Ash, B; Oak, C"]
    with pytest.raises(InputError, match="line 3 is cut off"):
        read(text.partition("ER")[0], "savedrecs.txt")


@pytest.mark.parametrize(
    "content",
    [
        "id,text\nWAKES; TURBINES,a\n,b\nSUN; PANELS,c\n",
        "id,text\n,a\n,b\n,c\n",
        "Summary,Issue key\na,A-1\nb,A-1\nc,A-2\n",
        "text,date\na,first\nb,second\nc,2024-01-31\n",
        "Timestamp,Why?\n2024/03/14 2:05:09 PM IST,a\n,b\n,c\n",
    ],
)
def test_a_wrong_guess_is_an_ordinary_column(read, content, caplog):
    table = read(content)
    assert seen(table) == [(None, text, None) for text in "abc"]
    assert table.extra.width == 1
    assert "is kept as an ordinary one" in caplog.text


def test_a_gap_among_real_ids_costs_neither_the_ids_nor_the_row(read):
    content = "id,text\n1,a\n,b\n3,c\n4,d\n,b\n"
    table = read(content)
    ids = table.documents["id"].to_list()
    assert [ids[0], ids[2], len(set(ids))] == ["1", "3", 5]
    again = read("id,text\n,b\n", remembered=Remembered(table.columns, table.reading))
    assert again.documents["id"].to_list() == [ids[1]]
    named = read(content, id="id")
    later = read(content, remembered=Remembered(named.columns, named.reading))
    assert named.skipped["row"].to_list() == later.skipped["row"].to_list() == [3, 6]


def test_what_a_corpus_remembers_wins_over_an_export(read):
    content = "Summary,Issue key,Created,Comment\na,A-1,2024-01-31,x\nb,A-1,2024-01-31,y\n"
    without_ids = Remembered({"text": ["Comment"]}, columns=["issue key", "created"])
    assert read(content, remembered=without_ids).columns == {"text": ["Comment"]}
    with pytest.raises(InputError, match="'A-1' is repeated"):
        read(content, remembered=Remembered({"text": ["Summary"], "id": ["Issue key"]}))
    correcting = Remembered({"text": ["Comment"], "id": ["Issue key"]}, needs_text=False)
    assert read("Summary,Issue key\na,A-1\n", remembered=correcting).lacking == ["Comment"]


def test_a_label_has_one_spelling_across_files_and_the_stored_one_wins(write, caplog):
    caplog.set_level(logging.INFO, "graphwords")
    files = [
        write("text,label\na,Billing\nb,1\nc,1.1\n"),
        write("text,label\nd,BILLING\ne,1.0\nf,1.10\ng,01\n", "b.csv"),
    ]
    table = read_documents(files)
    assert table.documents["labels"].explode().to_list() == ["Billing", "1", "1.1", "Billing", "1", "1.10", "01"]
    assert "'BILLING' as 'Billing', '1.0' as '1'" in caplog.text
    assert LabelSpellings(["billing"]).applied(table).documents["labels"][3].to_list() == ["billing"]


def test_later_loads_keep_the_stored_spelling_and_know_a_row_without_its_id(server, database, write):
    first = write("id,text,label\n1,refund late,Billing\n,charged twice,billing\n3,login loop,1\n")
    second = write("id,text,label\n4,wrong invoice,BILLING\n3,login loop,1.0\n", "b.csv")
    with Corpus(server.folder) as corpus:
        counts = [corpus.load(file)[["added", "unchanged"]].iloc[0].tolist() for file in (first, first, second)]
    assert counts == [[3, 0], [0, 3], [1, 1]]
    sizes = database.read("MATCH (label:Label) RETURN label.name AS name, label.documents AS size ORDER BY name")
    assert [(row["name"], row["size"]) for row in sizes] == [("1", 1), ("Billing", 3)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_quotes_in_a_web_of_science_table_are_text(read, encoding):
    chance = random.Random(0)
    for _ in range(40):
        rows = [[chance.choice(['"Wind farms', 'A 5"', '"Sun" cells', "Rain"]) for _ in "ab"] for _ in range(4)]
        lines = [f"J\t{title}\t\t{abstract}\tWOS:{n}\t\r\n" for n, (title, abstract) in enumerate(rows)]
        table = read("".join(["PT\tTI\tID\tAB\tUT\r\n", *lines]).encode(encoding), "savedrecs.txt")
        assert seen(table, "id", "text") == [(f"WOS:{n}", "\x1e".join(row)) for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    "rows",
    [
        [["text", "type"], ["first", "Open-Ended Response"], ["second", "Scale"]],
        [["text", "type"], ["", "Open-Ended Response"], ["second", "Open-Ended Response"]],
        [["Respondent ID", "Start Date", "text"], ["", "", "first"], ["2", "2024-01-02", "second"]],
        [["StartDate", "ResponseId", "text"], ["NA", "R_a", "first"], ["2024-01-02", "R_b", "second"]],
    ],
)
def test_a_first_answer_is_not_taken_for_a_header_row(read_grid, rows):
    assert seen(read_grid(rows), "text") == [(row[rows[0].index("text")],) for row in rows[1:]]


def test_a_translated_qualtrics_header_row_is_no_answer(read_grid):
    rows = [QUALTRICS[0], ["Startdatum", "Antwort-ID", "Note?", "Warum?", "Sonst?"], *QUALTRICS[3:]]
    assert seen(read_grid(rows, text="Warum?"), "id") == [("R_a",), ("R_b",)]


def test_a_guessed_id_with_blanks_and_repeats_is_an_ordinary_column(read):
    table = read("ID\tAB\nWAKES\ta\n\tb\nWAKES\tc\n", "in.txt", text="AB")
    assert seen(table, "id", "text") == [(None, "a"), (None, "b"), (None, "c")]
