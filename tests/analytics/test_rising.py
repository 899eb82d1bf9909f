import json
import random
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from graphwords import Corpus
from graphwords.analytics.columns import period_name
from graphwords.analytics.rising.events import find_events
from graphwords.analytics.rising.periods import choose_periods
from graphwords.cli import main
from graphwords.errors import InputError
from graphwords.notes import with_notes
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from tests.conftest import empty

WORDS = [f"z{a}{b}{c}" for a in "aeiou" for b in "bcdfghklmnprstv" for c in "abcdefghiklmnopr"]
ZIPF = list(accumulate(1 / rank for rank in range(5, len(WORDS) + 5)))
SWELLING = ("swollen battery", "the battery is bulging", "my battery is swollen and hot")


def day(week, weekday=0):
    return str(date(2025, 1, 6) + timedelta(7 * week + weekday))


def weeks(sizes=(500,) * 7, seed=0):
    rng = random.Random(seed)
    rows = [
        (" ".join(rng.choices(WORDS, cum_weights=ZIPF, k=rng.randint(4, 16))), day(week, row % 7), week, "mail")
        for week, size in enumerate(sizes)
        for row in range(size)
    ]
    return pd.DataFrame(rows, columns=["text", "date", "week", "channel"])


def plant(table, week, count, wordings=SWELLING, skip=0):
    rows = table.index[table["week"] == week][skip : skip + count]
    table.loc[rows, "text"] += [f" {wordings[place % len(wordings)]}" for place in range(len(rows))]
    return rows


def scan(table, week=None, **options):
    table = table if week is None else table[table["week"] <= week]
    columns = {column: table.groupby(column).indices for column in ("channel", "week")}
    given = list(table["text"]), list(table["date"]), "week", Tokenizer(Settings()), Settings().function_words
    return with_notes(lambda: find_events(*given, columns=columns, **options))


def alarms(table, week=None):
    return scan(table, week).query("significant")["subject"].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_a_subject_in_three_percent_of_a_week_comes_first_as_one_row(seed):
    table = weeks(seed=seed)
    rows = plant(table, 6, 15)
    found = scan(table, themes={"topic": {"power": rows[:12].to_numpy()}, "code": {"safety": rows[5:].to_numpy()}})
    first = found.iloc[0]
    assert first[["subject", "kind", "documents", "expected", "onset"]].tolist() == ["battery", "term", 15, 0, day(6)]
    assert found["significant"].tolist() == [True] + [False] * (len(found) - 1)
    assert first["related"][:2] == ["topic=power", "code=safety"]
    assert first["quote"] == table["text"][first["row"]]
    assert first["row"] in rows
    assert not found["subject"][1:].str.contains("swollen|bulging|power|safety").any()


def test_two_events_are_two_rows():
    table = weeks()
    plant(table, 6, 24)
    plant(table, 6, 15, ["strike"], skip=100)
    assert alarms(table) == ["battery", "strike"]


@pytest.mark.parametrize(("others", "rows"), [(1, 2), (30, 1)])
def test_a_shared_word_joins_two_events_only_if_it_rises_outside_them_too(others, rows):
    table = weeks()
    for week in range(7):
        plant(table, week, 50, ["hold"], skip=400)
    plant(table, 6, 40, ["rebook hold", "rebook"])
    plant(table, 6, 40, ["stranded hold", "stranded"], skip=100)
    plant(table, 6, others, ["hold"], skip=200)
    assert len(alarms(table)) == rows


def test_a_subject_that_is_mostly_in_another_events_documents_is_no_row_in_a_small_period():
    table = weeks((40,) * 9)
    plant(table, 8, 16, ["login"])
    plant(table, 8, 8, ["version"], skip=11)
    first = scan(table).query("significant")
    assert first["subject"].tolist() == ["login"]
    assert "version" in first["related"][0]


def test_shuffled_dates_raise_an_alarm_in_at_most_one_period_in_ten():
    table = weeks((300,) * 6)
    plant(table, 5, 60)
    dates = table[["date", "week"]]
    shuffled = (table.assign(**dates.sample(frac=1, random_state=seed, ignore_index=True)) for seed in range(30))
    assert alarms(table)
    assert sum(bool(alarms(each)) for each in shuffled) <= 3


def test_an_arrival_is_reported_once_and_again_only_if_it_leaps():
    table = weeks((500,) * 12)
    for week, count in enumerate((15, 18, 21, 15, 24, 18, 150), 5):
        plant(table, week, count)
    assert [alarms(table, week) for week in (5, 11)] == [["battery"]] * 2
    for week in range(6, 11):
        assert not scan(table, week)["subject"].str.contains("battery|swollen|bulging|hot").any()


def test_an_event_that_began_too_faintly_to_report_has_its_onset_there():
    table = weeks()
    plant(table, 5, 4, ["strike"])
    plant(table, 6, 14, ["strike"])
    assert alarms(table, 5) == []
    assert scan(table).loc[0, ["subject", "significant", "onset"]].tolist() == ["strike", True, day(5)]


@pytest.mark.parametrize("sizes", [(500,) * 5 + (12,), (300,) * 5 + (4000,), (500, 500, 500, 500, 3, 500), (4, 500)])
def test_a_thin_or_busy_period_is_no_event(sizes):
    assert alarms(weeks(sizes)) == []


def test_longer_texts_are_no_event():
    table = weeks()
    table.loc[table["week"] == 6, "text"] += " " + weeks(seed=1)["text"] + " " + weeks(seed=2)["text"]
    assert alarms(table) == []


def test_what_every_monday_brings_is_no_event_in_a_week_that_has_only_had_its_monday():
    table = weeks()
    is_monday = pd.to_datetime(table["date"]).dt.day_of_week == 0
    table.loc[is_monday & (table.index % 2 == 0), "text"] += " weekend"
    assert alarms(table[is_monday | (table["week"] < 6)]) == []


def test_subjects_that_always_come_in_waves_seldom_raise_an_alarm():
    rng, table = np.random.default_rng(0), weeks((300,) * 22)
    for word in ("rain", "snow", "fog", "wind", "hail", "heat", "frost", "storm", "flood", "ice"):
        shares = 0.04 * rng.gamma(2, 0.5, 22)
        table.loc[rng.random(len(table)) < shares[table["week"]], "text"] += f" {word}"
    assert sum(bool(alarms(table[table["week"] >= week - 12], week)) for week in range(12, 22)) <= 1


def test_copies_of_a_long_text_count_once_but_a_short_complaint_counts_each_time():
    table = weeks()
    table.loc[3000:3039, "text"] = [
        f"@user{n} win a free cruise today at http://t.co/{n}7 by sending a number" for n in range(40)
    ]
    table.loc[3100:3114, "text"] = "app crashes"
    assert alarms(table) == ["app crashes"]
    assert scan(table).attrs["notes"] == ["Not counted, for repeating another text of this week: 39 documents."]


def test_tickets_from_one_form_with_different_numbers_are_an_event():
    table = weeks()
    table.loc[3000:3019, "text"] = [f"the payment for my order {n}7 was declined at the checkout" for n in range(20)]
    assert scan(table).query("significant")["documents"].tolist() == [20]


def test_a_source_that_starts_is_named_and_hides_no_event():
    table = weeks((500,) * 8)
    for week, count in ((6, 100), (7, 250)):
        table.loc[plant(table, week, count, ["chat transcript"]), "channel"] = "chat"
    plant(table, 6, 15, skip=300)
    plant(table, 7, 25, ["strike"], skip=240)
    assert [alarms(table, 6), alarms(table, 7)] == [["battery"], ["strike"]]
    (said,) = scan(table, 6).attrs["notes"]
    assert said.startswith(f"The source channel=chat started in {day(6)}. Its 100 documents")
    assert "transcript" in said


def test_a_source_that_stops_does_not_raise_the_others():
    table = weeks()
    is_chat = (table.index % 3 > 0) & (table["week"] < 6)
    table.loc[is_chat, "channel"] = "chat"
    table.loc[~is_chat, "text"] += " regards"
    assert alarms(table) == []
    assert "channel=chat has stopped" in scan(table).attrs["notes"][0]


@pytest.mark.parametrize("text", ["", "the", "!!!", "login"])
def test_texts_with_next_to_no_words_give_no_rows(text):
    assert scan(weeks((5, 5)).assign(text=text)).empty


@pytest.mark.parametrize("strays", [{"1970-01-01": 300}, {"9999-12-31": 300}, {day(40): 12}, {day(4): 2}])
def test_stray_dates_choose_no_period(strays):
    every, numbers = choose_periods(Counter({day(week): 500 for week in range(4)} | strays), None)
    assert [period_name(number, every) for number in numbers] == [day(week) for week in range(4)]


def test_the_unit_follows_the_dates_and_the_name_of_a_period():
    thin = {day(week): 4 for week in range(30)}
    assert choose_periods(thin, None)[0] == "month"
    assert choose_periods({day(0): 50, day(0, 1): 50}, None)[0] == "day"
    every, numbers = choose_periods(thin, None, "2025-Q2")
    assert [period_name(number, every) for number in numbers] == ["2025-Q1", "2025-Q2"]


@pytest.mark.parametrize(
    ("at", "message"), [("soon", "no date"), ("2025-13", "no date"), (day(9), f"--at {day(1)}"), (day(0), "before")]
)
def test_a_period_that_cannot_be_scanned_is_refused(at, message):
    with pytest.raises(InputError, match=message):
        choose_periods({day(0): 50, day(1): 50}, None, at)


def test_a_stored_corpus_is_scanned_with_its_columns_topics_and_real_words(server):
    table = weeks((150,) * 5)
    plant(table, 3, 20, ["swollen batteries", "batteries bulge"])
    table.loc[plant(table, 4, 40, ["chat transcript"]), "channel"] = "chat"
    table.loc[0, "date"], table.loc[1, "date"] = "2099-01-01", None
    with Corpus(server.folder) as corpus:
        empty(corpus.database)
        corpus.load(table.drop(columns="week"), engine="local", stem=True)
        last = corpus.rising()
        assert not last["significant"].any()
        assert any("channel=chat started" in said for said in last.attrs["notes"])
        assert corpus.rising(until=day(3, 6), where="channel=mail").loc[0, "subject"] == "batteries"
        assert corpus.answer(lambda view: view.manifest.topics) is None
        corpus.topics(meaning=False)
        first = corpus.rising(at=date.fromisoformat(day(3, 2))).iloc[0]
        # The topic of the planted documents may be surer than their word.
        where = f"{'topic' if first['kind'] == 'topic' else 'has'}={first['subject']}"
        held = corpus.documents(where=where, since=day(3), until=day(3, 6), limit=None)["text"]
        assert first[["documents", "significant", "onset"]].tolist() == [len(held), True, day(3)]
        assert held.str.contains("batteries").sum() == 20
        named = [where, *first["related"]]
        assert any(name.startswith("topic=") for name in named)
        assert corpus.documents(where=f"id={first['id']}")["text"].item() == first["quote"]
        command = ["rising", "--db", str(server.folder), "--at", day(3)]
        assert f"“{first['quote']}” ({first['id']})" in CliRunner().invoke(main, command).stdout
        row = json.loads(CliRunner().invoke(main, [*command, "--format", "json"]).stdout)[0]
        assert list(row)[:8] == ["subject", "kind", "documents", "expected", "q_value", "significant", "onset", "quote"]
        empty(corpus.database)
        corpus.load(table[["text"]][:5], engine="local")
        with pytest.raises(InputError, match="no dates"):
            corpus.rising()
