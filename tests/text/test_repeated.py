import random

import pytest

from graphwords import GraphVectorizer
from graphwords.errors import InputError
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from graphwords.text.repeated import without_quotes
from graphwords.text.survey import repetition_notes, settings_for
from tests.text.samples import CHINESE, DISCLAIMER, ENGLISH, MAILS


def stripped(texts):
    tokenizer = Tokenizer(settings_for(texts, {"strip_repeated": True})[0])
    return [tokenizer.terms(tokenizer.clean(text)) for text in texts]


def words(texts, **options):
    return list(map(Tokenizer(Settings(**options)).terms, texts))


def test_a_repeated_passage_is_pointed_out_with_its_count():
    [note] = repetition_notes([*MAILS, "No signature here"], Settings())
    assert note.startswith("8 documents repeat 'This message is confidential")
    assert not repetition_notes(MAILS, settings_for(MAILS, {"strip_repeated": True})[0])


@pytest.mark.parametrize("seed", range(5))
def test_a_passage_goes_wherever_it_stands_and_however_its_lines_are_broken(seed):
    chance = random.Random(seed)
    vocabulary = sorted({word.strip(".,").lower() for word in " ".join(ENGLISH).split()})
    bodies = [chance.choices(vocabulary, k=chance.randint(3, 20)) for _ in range(100)]
    texts = []
    for body in bodies:
        place = chance.randint(0, len(body))
        texts.append("".join(word + chance.choice("  \n") for word in body[:place] + DISCLAIMER.split() + body[place:]))
    assert stripped(texts) == bodies


@pytest.mark.parametrize(
    "ending", ["\nKind regards\nAnna Berg", " Sent from my phone", f"\nAnna Berg, Billing\n{DISCLAIMER}"]
)
def test_a_short_signature_goes(ending):
    assert stripped([text + ending for text in ENGLISH]) == words(ENGLISH)


@pytest.mark.parametrize("options", [{"strip_repeated": (DISCLAIMER,)}, {"strip": ("This message.*",)}, {"html": True}])
def test_many_texts_are_cleaned_as_one_is(options):
    text, tokenizer = f"<b>Broken hinge</b>. {DISCLAIMER}", Tokenizer(Settings(**options))
    alone = tokenizer.encode([text]).terms
    assert tokenizer.encode([text] * 200).terms == alone != Tokenizer(Settings()).encode([text]).terms


def test_a_passage_with_no_spaces_goes():
    assert stripped([f"{text}本邮件含有保密信息，请勿转发。" for text in CHINESE]) == words(CHINESE, language="chinese")


def test_common_answers_and_copies_stay():
    answer = "Very good service"
    texts = [answer] * 30 + [f"{text} {answer}" for text in ENGLISH[:6]] + [DISCLAIMER] * 20
    texts += [f"@user{number} {ENGLISH[7]} https://example.com/{number}x" for number in range(20)]
    assert stripped(texts) == words(texts)
    assert not repetition_notes(texts, Settings())


def test_no_text_is_emptied():
    assert stripped([*MAILS, DISCLAIMER, "> only a quote"])[-2:] == words([DISCLAIMER, "only a quote"])


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Still broken.\n\nOn Monday, Ann wrote:\n> Try again\n> later\nPlease call.", "Still broken. Please call."),
        ("Still broken. On 3 May 2026 at 10:02, Ann <a@example.com> wrote: > Try again > later", "Still broken."),
        ("Still broken. On Tue, May 3, 2026, Ann\nBerg wrote:\nTry again", "Still broken."),
        ("On Monday it broke. On 3 May 2026 Ann wrote: Try again", "On Monday it broke."),
        ("Still broken.\n-----Original Message-----\nFrom: Ann", "Still broken."),
        ("Kaputt.\nAm 03.05.2026 um 10:02 schrieb Ann:\n> Bitte warten", "Kaputt."),
        ("On Monday your agent wrote: we will refund. Nothing came.", None),
        ("Bad service. On 3 May 2026 I wrote: please cancel. You charged me anyway.", None),
        ("On 12/3/2026 your agent wrote: we will refund. Nothing came.", None),
        ("Still broken.\r\n\r\nFrom: Ann\r\nSent: 3 May 2026 10:02\r\nTo: Bob\r\n\r\nTry again", "Still broken."),
        ("Open Settings > Account > Privacy\n>5 days late", None),
    ],
)
def test_quoted_replies_go_and_the_writers_own_words_stay(text, kept):
    assert without_quotes(text).split() == (kept or text).split()


def test_an_estimator_takes_passages_and_finds_none():
    assert "confidential" not in GraphVectorizer(strip_repeated=[DISCLAIMER]).fit(MAILS).vocabulary_
    with pytest.raises(InputError, match="list of passages"):
        GraphVectorizer(strip_repeated=True).fit(MAILS)


@pytest.mark.parametrize(
    "ending",
    [
        " Would not recommend.",
        "\nWaste of money",
        " my Amazon Echo Dot",
        " ส่งเร็วมาก",
        " バッテリーの持ちが悪い",
        " 酒店的服务态度很差",
    ],
)
def test_what_many_writers_say_in_a_few_words_stays(ending):
    texts = [text + ending for text in ENGLISH]
    assert settings_for(texts, {"strip_repeated": True})[0].strip_repeated == (">",)


def test_a_short_signature_with_no_spaces_goes_from_a_line_of_its_own():
    assert stripped([f"{text}\n发自我的华为手机" for text in CHINESE]) == words(CHINESE, language="chinese")
