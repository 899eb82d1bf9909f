import random

import pandas as pd
import pytest
import stopwordsiso

from graphwords import Corpus, GraphClassifier, GraphVectorizer
from graphwords.errors import InputError
from graphwords.languages import CODES, LANGUAGES, _corrections, function_words, negators
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from graphwords.text.survey import new_language_notes, settings_for
from tests.text import samples
from tests.text.samples import CHINESE, ENGLISH, GERMAN


def found(texts, **options):
    return settings_for(texts, options)[0]


def terms(text, **options):
    return Tokenizer(Settings.from_options(**options)).terms(text)


@pytest.mark.parametrize(
    "name", ["english", "german", "indonesian", "chinese", "french", "spanish", "russian", "japanese"]
)
def test_a_few_texts_show_their_language(name):
    texts = getattr(samples, name.upper())
    assert found(texts).languages == found(texts[:2]).languages == (name,)


def test_a_language_with_no_list_is_not_taken_for_english():
    settings = found(samples.TAMIL)
    assert (settings.languages, settings.function_words) == (("other",), frozenset())


@pytest.mark.parametrize(
    "texts",
    [
        [],
        [""],
        ["12 34", "👍"],
        ["printer jam", "login loop", "refund"],
        ["a b c d e", "w1 w2 w3"],
        ["café menu", "de facto"],
    ],
)
def test_with_little_to_go_on_english_is_assumed(texts):
    assert found(texts).languages == ("english",)


def test_a_language_counts_from_a_real_share_whatever_the_order():
    assert found(ENGLISH * 5 + GERMAN[:1]).languages == ("english",)
    texts = ENGLISH * 2 + GERMAN + CHINESE
    for seed in range(3):
        random.Random(seed).shuffle(texts)
        assert found(texts).languages == ("english", "german", "chinese")


def test_a_mixed_corpus_keeps_the_words_of_its_main_language():
    hidden = found(ENGLISH + GERMAN).function_words
    assert {"the", "und", "der", "ist"} <= hidden
    assert not {"die", "war", "gift", "nicht", "not"} & hidden
    assert "die" in found(ENGLISH[4:] * 3 + GERMAN).function_words


def test_a_named_language_overrides_the_texts():
    assert found(GERMAN, language="EN").languages == ("english",)
    assert found(GERMAN, language="pt-BR, Indonesian").languages == ("portuguese", "indonesian")
    with pytest.raises(InputError, match="'klingon'"):
        found(GERMAN, language="klingon")


def test_only_a_new_language_is_pointed_out():
    assert "--language english,german" in new_language_notes(GERMAN, Settings())[0]
    assert not new_language_notes(GERMAN + ENGLISH, Settings(language="german", other_languages=("english",)))


def test_every_language_hides_function_words_and_shows_its_negators():
    assert len(LANGUAGES) >= 40
    for language in LANGUAGES.values():
        assert len(function_words(language)) > 30
        assert negators(language)
        assert not negators(language) & function_words(language)
    for language, words in {
        "indonesian": "baik bagus tidak lama masalah",
        "chinese": "好 错 不 慢",
        "turkish": "iyi yok",
    }.items():
        assert not function_words(language) & set(words.split())


def test_every_word_kept_visible_is_in_the_list_that_it_corrects():
    for language, corrections in _corrections().items():
        assert set(corrections.get("visible", "").split()) - stopwordsiso.stopwords(CODES[language]) == set()


def test_lemmas_are_real_words_and_leave_negators_and_function_words():
    assert terms("Batteries battery charged", lemma=True) == ["battery", "battery", "charge"]
    assert terms("don't cannot was worse 1990s", lemma=True) == ["don't", "cannot", "was", "worse", "1990s"]
    assert terms("Häuser Haus gute keine", lemma=True, language="de") == ["haus", "haus", "gut", "keine"]
    assert terms("Batteries batteries", lemma=True, keep_case=True) == ["Battery", "battery"]


def test_lemmas_and_stems_exclude_each_other():
    with pytest.raises(InputError, match="choose one"):
        Settings.from_options(stem=True, lemma=True)
    assert Settings(stem=True).changed(lemma=True) == Settings(lemma=True)


def test_word_forms_that_are_not_known_are_refused():
    with pytest.raises(InputError, match="Chinese; leave it out"):
        found(CHINESE, stem=True)
    with pytest.raises(InputError, match="Ukrainian; use --lemma"):
        Settings.from_options(stem=True, language="uk")


def test_the_estimators_take_lemmas_and_guess_no_language(tmp_path):
    assert list(GraphVectorizer(lemma=True).fit(["batteries", "battery"]).vocabulary_) == ["battery"]
    assert GraphVectorizer().fit(GERMAN).tokenizer_.settings.languages == ("english",)
    GraphClassifier(lemma=True, language="en,de").fit(ENGLISH, ["a", "b"] * 4).save(tmp_path / "model")
    assert (
        GraphClassifier.load(tmp_path / "model").get_params().items()
        >= {"lemma": True, "language": "english,german"}.items()
    )


@pytest.mark.parametrize(("texts", "word", "hidden"), [(GERMAN, "Akku", "und"), (CHINESE, "质量", "了")])
def test_key_phrases_of_a_file_are_in_its_language(texts, word, hidden):
    phrases = " ".join(Corpus().keywords(pd.DataFrame({"text": [*texts, "https://example.com/a"]}))["phrase"])
    assert word in phrases
    assert f" {hidden} " not in f" {phrases} "
    assert "example" not in phrases


MALAY = [
    "Penghantaran sangat lambat kerana kedai tutup",
    "Saya tak boleh log masuk ke akaun saya",
    "Sila pulangkan wang saya",
]


def test_malay_is_told_from_indonesian():
    assert found(MALAY).languages == ("malay",)
    informal = ["barangnya bagus bgt, pengiriman cepat", "kok gak bisa login sih", "udah bayar tapi belum dikirim"]
    assert found(informal).languages == ("indonesian",)
    assert not new_language_notes(MALAY + informal, Settings(language="malay"))
    assert not new_language_notes(MALAY, Settings(language="indonesian"))


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("spanish", ["No", "No funciona", "No gracias"]),
        ("russian", ["Отлично", "Товар супер", "Нормально", "Цена", "Рекомендую"]),
        ("japanese", ["最高", "音質良好", "普通", "満足"]),
    ],
)
def test_short_answers_bring_no_language_of_their_own(name, answers):
    assert found(getattr(samples, name.upper()) + answers * 3).languages == (name,)


def test_languages_that_share_a_script_both_count():
    ukrainian = ["Це не те, що я замовляв, але вже нехай буде", "Доставка дуже повільна, і коробка була пошкоджена"]
    assert set(found(samples.RUSSIAN + ukrainian).languages) == {"russian", "ukrainian"}
    assert set(found(samples.JAPANESE + CHINESE).languages) == {"japanese", "chinese"}
    assert set(found(samples.SPANISH * 4 + ENGLISH).languages) == {"spanish", "english"}


@pytest.mark.parametrize(
    ("language", "text", "shown"),
    [
        ("chinese", "2008年这家酒店的两个房间不干净", "酒店 房间 不 干净"),
        ("chinese", "雖然價格有點貴，然後還要排隊", "價格 貴 排隊"),
        ("japanese", "2024年に届きましたが、動きません", "届 動き せん"),
    ],
)
def test_dates_counters_and_endings_are_hidden(language, text, shown):
    assert [word for word in terms(text, language=language) if word not in function_words(language)] == shown.split()


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("czech", "funguje nefunguje nespokojený", "fungovat nefunguje nespokojený"),
        ("turkish", "çalışıyor çalışmıyor gelmedi", "çalış çalışmıyor gelmedi"),
        ("english", "goods better united windows", "goods better united windows"),
    ],
)
def test_a_lemma_joins_no_word_to_its_opposite_or_to_a_stranger(language, text, lemmas):
    assert terms(text, lemma=True, language=language) == lemmas.split()
