import random

import pytest

from graphwords.settings import Settings
from graphwords.text.copies import originals

WORDS = [f"word{number}" for number in range(3000)]
LOST = "My bag was lost on the flight from Boston and nobody has called me back"
NOTICE = " ".join(WORDS[:150])


def firsts(*texts):
    return originals(texts, Settings())


@pytest.mark.parametrize(
    "copy", [LOST, LOST.upper() + "!!", f"RT @ann: {LOST} http://t.co/x1", f"{LOST}. Thanks", LOST.replace(" ", "\n")]
)
def test_case_marks_links_and_a_small_addition_make_no_other_text(copy):
    assert firsts(LOST, "Something else, which is long enough to be compared", copy) == [0, 1, 0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (LOST, LOST.replace("lost", "found")),
        (LOST, LOST.replace("Boston", "Denver")),
        (LOST, f"{LOST}, not"),
        (
            "How can I turn the notifications on for this account",
            "How can I turn the notifications off for this account",
        ),
        ("Please send all of the invoices to ann@a.org", "Please send all of the invoices to bob@b.org"),
        (f"{NOTICE} it is safe {LOST}", f"{NOTICE} it is not safe {LOST}"),
        (f"Cancel my order. {NOTICE}", f"Router keeps dropping. {NOTICE}"),
        (f"{NOTICE} order 4471 {LOST}", f"{NOTICE} order 9032 {LOST}"),
        (f"{NOTICE} {LOST}. Ann Lee", f"{NOTICE} {LOST}. Bob Lee"),
        (f"{NOTICE} ann@a.org {LOST}", f"{NOTICE} bob@b.org {LOST}"),
        (f"{NOTICE} {LOST}. Ann McDonald", f"{NOTICE} {LOST}. Ann O’Brien"),
        (f"{NOTICE} {LOST} about my iPhone", f"{NOTICE} {LOST} about my iPad"),
        (f"{LOST} :)", f"{LOST} :-("),
        (f"My balance is -500. {NOTICE}", f"My balance is 500. {NOTICE}"),
        ("Love it", "Love it"),
        ("@shop thank you so much http://t.co/abcdefghijklmnop",) * 2,
        ("", ""),
    ],
)
def test_texts_that_differ_in_what_matters_or_are_short_stay_apart(one, other):
    assert firsts(one, other) == [0, 1]


def test_two_cases_are_not_joined_through_the_form_that_both_fill_in():
    assert firsts(LOST, f"{LOST} order 4471", f"{LOST} order 9032") == [0, 0, 2]


def test_a_template_does_not_make_its_texts_alike():
    assert firsts(*(f"{word} {NOTICE}" for word in WORDS[200:230])) == list(range(30))


def test_a_text_without_spaces_can_be_long():
    assert firsts(*["我的行李在波士顿飞往丹佛的航班上丢失了，没有人回电话", "很好"] * 2) == [0, 1, 0, 3]


def test_small_steps_form_no_chain():
    chain = [WORDS[:40]]
    for step in range(9):
        chain.append(["new" + "s" * step if place == 4 * step else word for place, word in enumerate(chain[-1])])
    found = firsts(*map(" ".join, chain))
    assert len(set(found)) < len(chain)
    assert all(len(set(chain[row]) - set(chain[first])) <= 4 for row, first in enumerate(found))


@pytest.mark.parametrize("seed", range(3))
def test_planted_copies_are_found_and_nothing_else(seed):
    rng = random.Random(seed)
    texts = [rng.choices(WORDS, k=rng.randint(25, 120)) for _ in range(300)]
    sources = rng.sample(range(300), 60)
    for source in sources:
        copy = list(texts[source])
        place = rng.randrange(len(copy))
        copy[place : place + rng.randint(0, 2)] = ["changed"] * rng.randint(0, 2)
        texts.append(copy)
    assert firsts(*map(" ".join, texts)) == [*range(300), *sources]
