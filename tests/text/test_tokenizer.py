import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphwords.errors import InputError
from graphwords.settings import Settings, function_words
from graphwords.text import Tokenizer
from graphwords.text.scanner import scan


def tokenizer(**options):
    return Tokenizer(Settings.from_options(**options))


def decoded(tokens):
    names = [*tokens.terms, None]
    return [[names[term] for term in own] for own in np.split(tokens.ids, tokens.offsets[1:-1])]


def terms(text, **options):
    return decoded(tokenizer(**options).encode([text]))[0]


@pytest.mark.parametrize("copies", [1, 400], ids=["short", "scanned"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("हिन्दी भाषा सुंदर है", "हिन्दी भाषा सुंदर है"),
        ("电池坏了。屏幕很好。", "电 池 坏 了 屏 幕 很 好"),
        ("バッテリーがすぐ切れる", "バッテリー がすぐ 切 れる"),
        ("don't don’t we've 'quoted'", "don't don't we've quoted"),
        ("caf\u00e9 cafe\u0301 Good. good, GOOD", "café café good good good"),
        ("C++ C# plan B", "c++ c# plan b"),
        ("e-mail COVID-19 well--no - x_y", "e-mail covid-19 well no x_y"),
        ("v4.2 costs 1,000.50. End", "v4.2 costs 1,000.50 end"),
        ("late😡😡 👍🏽 ❤️❤ 🇩🇪🇫🇷 👨‍👩‍👧 ©", "late 😡 😡 👍🏽 ❤ ❤ 🇩🇪 🇫🇷 👨‍👩‍👧"),
        ("Bat\u00adterie ΟΔΟΣ.Β nul\0byte \ud800", "batterie οδος β nul byte"),
    ],
    ids=range(10),
)
def test_hard_texts(text, expected, copies):
    assert decoded(tokenizer().encode([text] * copies)) == [expected.split(" ")] * copies


AWKWARD = st.text(
    st.sampled_from([*"aAbC19 \n\x1e'’-_.,+#!(éΣσ电池。😡ก", "\u0301", "\u200d", "\ufe0f", "\u00ad", "🏽"])
)


@settings(max_examples=300)
@given(st.lists(AWKWARD | st.text(), min_size=1, max_size=4), st.booleans(), st.booleans())
def test_the_scanner_finds_what_the_pattern_finds(texts, lowercase, marks):
    matcher = Tokenizer(Settings(lowercase=lowercase), punctuation=marks)
    scanned = scan(texts, lowercase, marks, 1)
    assert decoded(scanned) == [[span.term for span in matcher.spans(text)[1]] for text in texts]
    assert scanned.terms == sorted(set(scanned.terms))


@pytest.mark.parametrize("pattern", [None, r"\S+"])
def test_many_blocks_and_distinct_words_keep_their_order(pattern):
    words = np.random.default_rng(0).integers(0, 200_000, (60, 5_000)).astype(str)
    texts = [" ".join(f"longword{word}" for word in row) for row in words]
    tokens = tokenizer(token_pattern=pattern).encode(texts)
    assert decoded(tokens) == [text.split() for text in texts]
    assert tokens.terms == sorted(tokens.terms)


@given(AWKWARD, st.sampled_from([None, r"\S+", r"[a-z]+"]), st.sampled_from(["document", "sentence"]))
def test_spans_are_the_encoded_tokens_in_order(text, pattern, boundary):
    chosen = tokenizer(token_pattern=pattern, boundary=boundary, phrases=["a b"], stop_words=["c"])
    shown, spans = chosen.spans(text)
    assert [span.term for span in spans] == decoded(chosen.encode([text]))[0]
    ends = [place for span in spans for place in (span.start, span.end)]
    assert ends == sorted(ends)
    assert all(end <= len(shown) for end in ends)


def test_spans_point_at_the_words_as_written():
    shown, spans = tokenizer(phrases=["customer service"], stem=True).spans("Bad Customer  Services, REALLY")
    assert [shown[span.start : span.end] for span in spans] == ["Bad", "Customer  Services", "REALLY"]


def test_sentence_ends_are_breaks():
    assert terms("a b e. x 4.2 y! Dr. No", boundary="sentence") == [
        "a",
        "b",
        "e",
        None,
        "x",
        "4.2",
        "y",
        None,
        "dr",
        "no",
    ]
    assert terms("电池。屏幕", boundary="sentence") == ["电", "池", None, "屏", "幕"]


@pytest.mark.parametrize("pattern", [None, r"\S+", r".+"])
def test_columns_stay_apart(pattern):
    assert terms("a\x1eb", token_pattern=pattern) == ["a", None, "b"]


def test_an_overlong_token_is_skipped_and_counted():
    tokens = tokenizer().encode([f"see {'QUJD' * 5000} here"])
    assert (decoded(tokens), tokens.overlong, tokens.terms) == ([["see", "here"]], 1, ["here", "see"])


def test_stop_words_match_in_any_case_and_phrases_may_hold_them():
    found = terms("The item is out of stock", keep_case=True, stop_words=["the", "OF", "is"], phrases=["out of stock"])
    assert found == ["item", "out of stock"]


def test_the_longest_phrase_wins_and_none_crosses_a_text():
    chosen = tokenizer(phrases=["a b", "a b c", "c d"])
    assert decoded(chosen.encode(["a b c d a", "b a\x1eb"])) == [["a b c", "d", "a"], ["b", "a", None, "b"]]


def test_synonyms_merge_words_and_phrases_through_chains():
    found = terms("Cost fee charge log in", synonyms=["price, cost, fee", "fee; charge", "login, log in"])
    assert found == ["price", "price", "price", "login"]


def test_stems_keep_their_real_words_and_stay_apart_from_function_words():
    tokens = tokenizer(stem=True).encode(["batteries battery willing will"])
    assert decoded(tokens) == [["batteri", "batteri", "willing", "will"]]
    assert decoded(tokens.forms) == [["batteries", "battery", "willing", "will"]]


def test_languages_have_their_own_stems_and_elisions():
    assert terms("Häuser Haus", stem=True, language="de") == ["haus", "haus"]
    assert terms("l’application d'aujourd'hui", language="French") == ["application", "aujourd'hui"]


def test_html_and_stripped_passages_are_left_out():
    page = "<style>p {}</style><p><b>W</b>ord&amp;more</p><p>next</p><script>x()</script><!-- no -->"
    assert terms(page, html=True) == ["word", "more", "next"]
    assert terms("help\n> quoted\nme\nRegards, x\x1emore", strip=[r"^>.*", r"(?s)Regards.*"]) == [
        "help",
        "me",
        None,
        "more",
    ]


def test_no_default_hides_a_content_word_or_negator():
    assert function_words("english").isdisjoint(["system", "bill", "not", "paid"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"window": 1}, "at least 2"),
        ({"token_pattern": "("}, "not a regular expression"),
        ({"token_pattern": "(a)(b)"}, "several groups"),
        ({"stop_words": "missing.txt"}, "missing.txt"),
        ({"language": "klingon"}, "choose one of"),
        ({"edge_weight": "embedding"}, "--embeddings"),
        ({"colour": "red"}, "no option 'colour'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        tokenizer(**options)
