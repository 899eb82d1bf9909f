"""What `rising` finds and what it invents: python -m benchmarks.rising CORPORA [PART]...

The parts are `planted`, `apart`, `shuffled` and `airline`. None needs a server.
"""

import logging
import random
import sys
from datetime import date, timedelta
from functools import partial

import pandas as pd

from benchmarks.timing import read_corpus, report, run_parts
from graphwords.analytics.rising.events import find_events
from graphwords.settings import Settings
from graphwords.text import Tokenizer

BACKGROUNDS = ("airline", "banking77", "stackoverflow", "amazon", "subjectivity")
WEEKS, SIZE, PLANTED, TRIALS = 9, 500, 15, 6
# Model-written. No word is in every wording of a subject, and most are ordinary words.
WORDINGS = (
    ("the battery is swollen", "my battery swelled up overnight", "swollen case, it will not close",
     "battery bulging and hot", "is a swollen battery dangerous"),
    ("the verification code never arrives", "no verification text again", "still waiting for the sms code",
     "verification sms is not coming", "cannot sign in without the code"),
    ("there is a strike at the depot", "drivers are on strike", "how long will the walkout last",
     "nothing moves because of the strike", "the depot is shut by a walkout"),
)  # fmt: skip
scan = partial(find_events, tokenizer=Tokenizer(Settings()), hidden=Settings().function_words)


def weekly(rng: random.Random, texts: list[str]) -> tuple[list[str], list[str]]:
    """Random texts, with random days in each of the weeks."""
    offsets = [7 * (row // SIZE) + rng.randrange(7) for row in range(WEEKS * SIZE)]
    return rng.sample(texts, len(offsets)), [str(date(2026, 1, 5) + timedelta(offset)) for offset in offsets]


def planted() -> None:
    """A subject is added to 3% of the last week's documents, in one wording or in five."""
    for name in BACKGROUNDS:
        background = [row["text"] for row in read_corpus(name)]
        for variety in (1, 5):
            first = significant = single = 0
            for seed in range(TRIALS):
                texts, days = weekly(random.Random(seed), background)
                for row in range(1, PLANTED + 1):
                    texts[-row] += " " + WORDINGS[seed % len(WORDINGS)][row % variety]
                events = scan(texts, days, "week")
                events["is_planted"] = events["row"] >= len(texts) - PLANTED
                first += events["is_planted"][:1].sum()
                significant += (events["is_planted"] & events["significant"])[:1].sum()
                single += (events["is_planted"] & events["significant"]).sum() == 1
            print(f"{name:14} {variety} wordings: {first} first, {significant} starred, {single} once")


def apart() -> None:
    """Two subjects are added to 3% each of the last week's documents: any, or those that are most alike in label."""
    for name in BACKGROUNDS:
        rows = read_corpus(name)
        background, labels = [row["text"] for row in rows], {row["text"]: str(row["label"]) for row in rows}
        for variety, is_alike in ((1, False), (5, False), (5, True)):
            two = single = 0
            for seed in range(TRIALS):
                texts, days = weekly(random.Random(seed), background)
                if is_alike:
                    texts[-SIZE:] = sorted(texts[-SIZE:], key=labels.__getitem__)
                for row in range(2 * PLANTED):
                    texts[-1 - row] += " " + WORDINGS[(seed + row % 2) % len(WORDINGS)][row // 2 % variety]
                places = len(texts) - 1 - scan(texts, days, "week").query("significant")["row"]
                shown = places[places < 2 * PLANTED] % 2
                two += set(shown) == {0, 1}
                single += sorted(shown) == [0, 1]
            print(f"{name:14} {variety} wordings{', one label' * is_alike}: {two} apart, {single} with one row each")


def shuffled() -> None:
    """Alarms when the dates mean nothing."""
    for name in BACKGROUNDS:
        background = [row["text"] for row in read_corpus(name)]
        scans = (scan(*weekly(random.Random(seed), background), "week", limit=1) for seed in range(20))
        report(f"{name}: periods with an alarm", sum(found["significant"].any() for found in scans), 20, "", most=0.1)


def airline() -> None:
    """Each day's significant events, from all the tweets."""
    logging.basicConfig(level=logging.INFO, format="%(message)s", stream=sys.stdout)
    tweets = pd.DataFrame(read_corpus("airline")).assign(day=lambda table: table["date"].str[:10])
    for day in sorted(set(tweets["day"]))[1:]:
        print(f"\n{day}")
        known = tweets[tweets["day"] <= day]
        columns = {column: known.groupby(column).indices for column in ("airline", "reason")}
        events = scan(list(known["text"]), list(known["day"]), "day", columns=columns)
        for event in events[events["significant"]].itertuples():
            print(f"{event.subject}: {event.documents} for {event.expected}, q {event.q_value:.1g}, {event.related}")
            print(f"    {event.onset} {event.quote}")


if __name__ == "__main__":
    run_parts(planted, apart, shuffled, airline)
