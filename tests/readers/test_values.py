import csv
import json
import logging
import random
from datetime import date, datetime

import pytest

from graphwords.readers import read_documents
from graphwords.readers.dates import stored_date
from graphwords.readers.ids import with_stored_ids

TYPED = {
    "7": 7,
    " -2 ": -2,
    "9007199254740993": 9007199254740993,
    "4.0": 4.0,
    "1.1": 1.1,
    "0.00001": "0.00001",
    "1e-07": 1e-7,
    "True": True,
    "FALSE": False,
    "2024-01-31": date(2024, 1, 31),
    "2024-01-31T00:00:00": date(2024, 1, 31),
    "31 Jan 2024": date(2024, 1, 31),
    "2024-01-31 10:30": datetime(2024, 1, 31, 10, 30),
    "2024-01-31T10:30:00+02:00": datetime(2024, 1, 31, 8, 30),
    "": None,
    "NaN": None,
    "#N/A": None,
    " EU ": "EU",
}
TEXTS = [
    *(
        "007",
        "+4930123",
        "-0",
        "1.10",
        "12.50",
        "1e3",
        "12E345",
        "1e999",
        "9223372036854775808",
        "0.1234567890123456789",
    ),
    *("1,234", "1,234.5", "1,2", "$5", "NA", "None", "-", "Nan", "inf", "٣", "1_000"),
    *("01/02/2024", "31/01/2024", "2024-02-30", "2024-01-31 25:00", "2024-01-31 call back", "9999-12-31T23:00-05:00"),
]
STORED = TYPED | {text: text for text in TEXTS}


def values(read, cells, separator=",", **options):
    content = f"text{separator}x\n" + "".join(f'a{separator}"{cell}"\n' for cell in cells)
    return [row["x"] for row in read(content, **options).extra.iter_rows(named=True)]


@pytest.mark.parametrize("cell", STORED)
def test_a_value_gets_a_type_only_where_nothing_is_lost(read, cell):
    assert repr(values(read, [cell])) == repr([STORED[cell]])


def test_any_cut_into_files_gives_the_same_values(tmp_path):
    rng = random.Random(0)
    for _ in range(150):
        cells = rng.choices(rng.sample(list(STORED), rng.randint(1, 6)), k=8)
        cuts = [0, *sorted(rng.sample(range(1, 8), rng.randint(0, 3))), 8]
        paths = [tmp_path / f"{part}.csv" for part in range(len(cuts) - 1)]
        for path, start, end in zip(paths, cuts, cuts[1:], strict=False):
            with path.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([("text", "x"), *(("a", cell) for cell in cells[start:end])])
        for loads in (paths, [paths]):
            found = [row["x"] for load in loads for row in read_documents(load).extra.iter_rows(named=True)]
            assert repr(found) == repr([STORED[cell] for cell in cells])


@pytest.mark.parametrize("number", [2.0, 1.5, -0.0, 1e-5, 1.5e-7, 1e15, 1e16, 1.25e22, 2.0**53])
def test_a_json_number_is_the_same_beside_any_other_value(read, number):
    def first(*others):
        content = "".join(json.dumps({"text": "a", "x": value}) + "\n" for value in (number, *others))
        return repr(read(content, "in.jsonl").extra["x"][0])

    assert first() == first(1) == first("word") == first(0.5) == first(1e300)
    assert float(first()) == number


def test_day_and_month_in_digits_need_an_order(read):
    cells = ["01/02/2024", "31.01.2024 10:30", "01/31/2024", "1.2.10"]
    assert values(read, cells, date_order="dmy") == [date(2024, 2, 1), datetime(2024, 1, 31, 10, 30), *cells[2:]]


def test_a_file_with_semicolons_has_decimal_commas(read):
    cells = ["12,5", "1.234,5", "12,50", "", "1,2,3", "Salt, Pepper"]
    assert values(read, cells, ";") == [12.5, 1234.5, "12.50", None, *cells[4:]]


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        (["1.234", "7"], "if the point marks thousands"),
        (["1,234"], "if it is a decimal"),
        (["31/01/2024"], "--date-order"),
        (["1.234", "0.1255", "007", "1.10"], None),
    ],
)
def test_a_doubtful_spelling_gets_a_note(read, caplog, cells, advice):
    with caplog.at_level(logging.INFO, "graphwords"):
        values(read, cells)
    assert advice in caplog.text if advice else not caplog.text


def test_a_day_is_the_same_beside_a_time(read):
    dates = read("text,date\na,2024-01-31\nb,2024-01-31 10:30\nc,\n").documents["date"]
    assert list(map(stored_date, dates)) == [date(2024, 1, 31), datetime(2024, 1, 31, 10, 30), None]


@pytest.mark.parametrize(
    ("written", "stored", "ids"),
    [
        ("101.0 0.0 -3.0", "", "101 0 -3"),
        ("101.0 102.0", "101", "101 102"),
        ("101.0 102.0", "101.0 101", "101.0 102"),
        ("1.0 1.10 007", "7 1.1", "1.0 1.10 007"),
        ("007.0 8.0", "", "007.0 8.0"),
        ("1.0 1.1", "1", "1 1.1"),
        ("1.0 1", "1", "1.0 1"),
    ],
)
def test_ids_that_were_saved_as_floats_name_the_same_documents(read, written, stored, ids):
    table = read("id,text\n" + "".join(f"{name},a\n" for name in written.split()))
    assert with_stored_ids(table, set(stored.split()).intersection).documents["id"].to_list() == ids.split()


def test_a_blank_id_does_not_keep_the_others_floats(read):
    floats, clean = (read(f"id,text\n1{end},a\n,b\n3{end},c\n") for end in (".0", ""))
    assert with_stored_ids(floats, lambda names: ()).documents["id"].to_list() == clean.documents["id"].to_list()
