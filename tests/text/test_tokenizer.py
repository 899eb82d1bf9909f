import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphwords.errors import InputError
from graphwords.settings import Settings, function_words
from graphwords.text import Tokenizer
from graphwords.text.format_1 import FORMAT_1_TOKEN, offer_new_tokens, upgraded
from graphwords.text.matcher import Matcher
from graphwords.text.repairs import repaired
from graphwords.text.rules import is_address
from graphwords.text.scanner import scan
from graphwords.threads import offsets_of


def tokenizer(**options):
    return Tokenizer(Settings.from_options(**options))


def decoded(tokens):
    names = [*tokens.terms, None]
    return [[names[term] for term in own] for own in np.split(tokens.ids, tokens.offsets[1:-1])]


def scanned(texts, matcher, **options):
    return scan(texts, offsets_of(list(map(len, texts))), matcher, 1, **options)


def terms(text, **options):
    return decoded(tokenizer(**options).encode([text]))[0]


@pytest.mark.parametrize("copies", [1, 400], ids=["short", "scanned"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("हिन्दी भाषा सुंदर है", "हिन्दी भाषा सुंदर है"),
        ("电池坏了。屏幕很好。", "电池 坏 了 屏幕 很好"),
        ("バッテリーがすぐ切れる", "バッテリー が すぐ 切れる"),
        ("don't don’t we've 'quoted'", "don't don't we've quoted"),
        ("caf\u00e9 cafe\u0301 Good. good, GOOD", "café café good good good"),
        ("C++ C# plan B", "c++ c# plan b"),
        ("e-mail COVID-19 well--no - x_y", "e-mail covid-19 well no x_y"),
        ("v4.2 costs 1,000.50. End", "v4.2 costs 1,000.50 end"),
        ("late😡😡 👍🏽 ❤️❤ 🇩🇪🇫🇷 👨‍👩‍👧 ©", "late 😡 😡 👍🏽 ❤ ❤ 🇩🇪 🇫🇷 👨‍👩‍👧"),
        ("Bat\u00adterie ΟΔΟΣ.Β nul\0byte \ud800", "batterie οδος β nul byte"),
        ("late https://t.co/Ab3xZ9 ask help@example.com", "late https://t.co/ab3xz9 ask help@example.com"),
        (".@United's bag, @jo.doe: #fail @5pm", "@united bag @jo.doe fail 5pm"),
        ("(www.a.org/x?y=1&amp;z). bit.ly/a1, a.org/B_(c)!", "www.a.org/x?y=1&z bit.ly/a1 a.org/b_(c)"),
        ("<http://localhost:80/a> a.b+c@d.co.uk. late.Again", "http://localhost:80/a a.b+c@d.co.uk late again"),
        ("Booking.com and/or node.js/react", "booking.com and or node js react"),
        ("Fish &amp; chips weren&#39;t caf&eacute;&nbsp;&amp;lt;hot&#x3e;", "fish chips weren't café hot"),
        ("R&D at AT&amp;T in the U.S. or U.S fish&chips", "r&d at at&t in the u.s. or u.s. fish chips"),
        ("ﬁle ＵＳＢ İade 𝐁𝐨𝐥𝐝 ＡＴ＆Ｔ ﾊﾞｯﾃﾘｰ m² 10² nº", "file usb iade bold at&t バッテリー m2 10² nº"),
        ("re\u200bfund re\u2060fund\u200e \ufeffre\u200dfund 电\u200b池", "refund refund refund 电池"),
        ("deliv-\nery deliv- \r\n  ery e-\nmail COVID-\n19 so -\nno", "delivery delivery e-mail covid-19 so no"),
        ("味道不错，配送が遅い ส่งเร็ว ทำ 𠮷 USB接口", "味道 不错 配送 が 遅い ส่ง เร็ว ทำ 𠮷 usb 接口"),
        ("at 5p.m. or 4-5A.M, the U.S.'s and U.K’s", "at 5 p.m. or 4-5 a.m. the u.s. and u.k."),
        ("＠United's a＠b.org ＠", "@united a@b.org"),
        ("https://例子.com/路径，http://a.b/c电池坏了", "https://例子.com/路径 http://a.b/c 电池 坏 了"),
        ("so&nbsplate &quotfine&quot price&quote a.org/?b&lt=1 &gt", "so late fine price quote a.org/?b&lt=1"),
    ],
    ids=range(25),
)
def test_hard_texts(text, expected, copies):
    assert decoded(tokenizer().encode([text] * copies)) == [expected.split(" ")] * copies


AWKWARD = st.text(
    st.sampled_from([*"aAbC19 \n\x1e'’-_.,+#!(éΣσ电池。😡ก", "\u0301", "\u200d", "\ufe0f", "\u00ad", "🏽"])
)
PARTS = [
    *"aBs19 \n\x1e'’-_.,+#@&:/()?=İﬁＵ＆電池กำ😡\u200b\u0301",
    "http://",
    "WWW.",
    ".com",
    "t.co",
    "a.b",
    "U.S",
    "@a",
]
PARTS += [
    "&amp;",
    "&#39;",
    "&eacute;",
    "&lt;",
    "ab-\n",
    "-\r\n",
    "Inc. ",
    "ph.d",
    "&amp",
    "&lt",
    "&nbsp",
    "5p.m",
    "'s",
    *"＠жß%;<!\t\u00ad",
]
UNTIDY = st.lists(st.sampled_from(PARTS), max_size=25).map("".join)


@settings(max_examples=300, derandomize=True)
@given(st.lists(UNTIDY | AWKWARD | st.text(), min_size=1, max_size=6), st.builds(Matcher, *[st.booleans()] * 4))
def test_the_scanner_finds_what_the_pattern_finds(texts, matcher):
    found, texts = scanned(texts, matcher, repair=True), list(map(repaired, texts))
    assert decoded(found) == [[None if word == "\x1e" else word for word in matcher.words(text)] for text in texts]
    assert found.terms == sorted(set(found.terms))


@pytest.mark.parametrize("marks", [False, True])
def test_the_scanner_and_the_quick_pattern_agree_with_the_full_one_on_addresses(marks):
    parts = [*"abs1ж .@&:/?#%+_-',;=()<\n", "www.", "http://", ".com", ".co", "a.b", "@a", "/a"]
    texts = list(map("".join, np.random.default_rng(0).choice(parts, (5_000, 10)).tolist()))
    matcher = Matcher(True, marks)
    assert decoded(scanned(texts, matcher)) == [matcher.joined(text, False).split() for text in texts]


@pytest.mark.parametrize("start", ["", "@", "a@", "www.", "http://", "https://"])
def test_the_scanner_takes_whole_only_the_addresses_that_the_pattern_does(start):
    parts = [*"aW1..@-_/~", "ab", "ab", ".de", "x" * 30]
    random = np.random.default_rng(0)
    texts = [start + "".join(row[: n % 8]) for n, row in enumerate(random.choice(parts, (5_000, 7)).tolist())]
    matcher = Matcher(False)
    assert decoded(scanned(texts, matcher)) == list(map(matcher.words, texts))


@pytest.mark.parametrize("copies", [1, 400], ids=["short", "scanned"])
@pytest.mark.parametrize("language", ["chinese", "english,chinese"])
def test_a_chinese_corpus_has_its_own_dictionary(language, copies):
    chosen, text = tokenizer(language=language), "入住，性价\u200b比，服务员，配送が遅い"
    expected = ["入住", "性价比", "服务员", "配送", "が", "遅い"]
    assert decoded(chosen.encode([text] * copies)) == [expected] * copies
    assert [text[start:end].replace("\u200b", "") for _, start, end in chosen.spans(text)[1]] == expected


@pytest.mark.parametrize("pattern", [None, r"\S+"])
def test_many_blocks_and_distinct_words_keep_their_order(pattern):
    words = np.random.default_rng(0).integers(0, 200_000, (60, 5_000)).astype(str)
    texts = [" ".join(f"longword{word}" for word in row) for row in words]
    tokens = tokenizer(token_pattern=pattern).encode(texts)
    assert decoded(tokens) == [text.split() for text in texts]
    assert tokens.terms == sorted(tokens.terms)


@settings(derandomize=True)
@given(
    AWKWARD | UNTIDY,
    st.sampled_from([None, FORMAT_1_TOKEN, r"\S+", r"[a-z]+"]),
    st.sampled_from(["document", "sentence"]),
)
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


@settings(max_examples=300, derandomize=True)
@given(UNTIDY)
def test_each_span_holds_its_term_as_it_was_written(text):
    chosen = tokenizer()
    shown, spans = chosen.spans(text)
    assert shown == text
    for term, start, end in spans:
        # Alone, a word may be cut in another way, and a line break may lose what made it part of a word.
        assert "".join(chosen.terms(text[start:end])) == (term or "") or "\n" in text[start:end] or term > "\u02ff"


def test_spans_cover_entities_and_broken_words():
    text = "&lt;weren&#39;t&gt; deliv-\nery 𠮷电池 caf&eacute; (http://a.b/c)."
    found = [text[start:end] for _, start, end in tokenizer().spans(text)[1]]
    assert found == ["weren&#39;t", "deliv-\nery", "𠮷", "电池", "caf&eacute;", "http://a.b/c"]


def test_an_old_corpus_is_offered_the_new_tokens(caplog):
    caplog.set_level("INFO", "graphwords")
    offer_new_tokens(upgraded(Settings(token_pattern="x")))
    offer_new_tokens(upgraded(Settings()).changed(token_pattern=""))
    assert not caplog.text
    offer_new_tokens(upgraded(Settings()))
    assert "rebuild --token-pattern ''" in caplog.text


def test_addresses_are_told_from_words():
    found = terms("https://t.co/a www.a.de t.co/b a@b.org @a_1 r&d U.S. booking.com 4.2 www")
    assert list(map(is_address, found)) == [True] * 5 + [False] * 5


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme Inc. charged me.", "Ping is 300 ms.", "Refund denied."],
        ["Ms. Lee of the U.S. office saw no. 5, e.g. Tom.", "I said no.", "Ask Acme Ltd.", "They know."],
        ["See http://a.b/c?d=e.F!g now!", "It is &quot;late.&quot;", "ok"],
        ["It took 5 min. to load 3 lbs. and more at 5p.m. today.", "I waited 5 min.", "Nobody came."],
        ["John F. Kennedy flew to St. Louis.", "It is on Main St.", "Staff had Plan B.", "Nothing worked."],
        ["味道不错!", "配送が遅い。", "ส่งเร็ว", "สินค้าดี"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    found = terms(" ".join(sentences) + " \x1e", boundary="sentence")
    cut = " ".join(term or "|" for term in found).strip(" |").split(" | ")
    assert cut == [" ".join(terms(sentence)) for sentence in sentences]


def test_a_pattern_or_function_of_the_user_sees_no_repairs():
    text, expected = (
        "ﬁle &amp; deliv-\nery 电池坏了 a\u200bb",
        ["ﬁle", "&amp;", "deliv-", "ery", "电池坏了", "a\u200bb"],
    )
    assert terms(text, token_pattern=r"\S+") == Tokenizer(Settings(), str.split).terms(text) == expected


@pytest.mark.parametrize("copies", [1, 400], ids=["short", "scanned"])
def test_the_pattern_of_format_1_gives_the_tokens_of_that_time(copies):
    old = Tokenizer(Settings(token_pattern=FORMAT_1_TOKEN, boundary="sentence"), punctuation=True)
    expected = ["t", ".", "co", "/", "a", "&", "amp", ";", "ﬁle", "电", "池", "'a", "inc", None, "ms", "."]
    assert decoded(old.encode(["t.co/A &amp; ﬁle 电池 ʼa Inc. ms."] * copies)) == [expected] * copies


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
    assert terms("电池。屏幕", boundary="sentence") == ["电池", None, "屏幕"]


@pytest.mark.parametrize("pattern", [None, r"\S+", r".+"])
def test_columns_stay_apart(pattern):
    assert terms("a\x1eb", token_pattern=pattern) == ["a", None, "b"]


def test_an_overlong_token_is_skipped_and_counted():
    tokens = tokenizer().encode([f"see {'QUJD' * 5000} here"])
    assert (decoded(tokens), tokens.overlong, tokens.terms) == ([["see", "here"]], 1, ["here", "see"])


@pytest.mark.parametrize("options", [{}, {"stop_words": ["b"]}, {"stop_words": ["b"], "synonyms": ["x, y"]}], ids=str)
def test_the_limit_on_a_token_counts_characters_and_leaves_the_rest_in_place(options):
    longest, kept = "é" * 255, [] if options else ["b"]
    tokens = tokenizer(**options).encode([f"{'c' * 256} b", "", f"z\x1e{longest} {longest}é a"] * 9)
    assert decoded(tokens) == [kept, [], ["z", None, longest, "a"]] * 9
    assert (tokens.overlong, tokens.terms) == (18, ["a", *kept, "z", longest])


def test_words_that_share_a_long_start_stay_apart_and_are_sorted():
    random = np.random.default_rng(0)
    ends = map("".join, random.choice(["", "a", "b", "é", "ж"], (20_000, 5)).tolist())
    words = ["a" * length + end for length, end in zip(random.integers(1, 40, 20_000).tolist(), ends, strict=True)]
    tokens = scanned([" ".join(words)], Matcher(True))
    assert (decoded(tokens), tokens.terms) == ([words], sorted(set(words)))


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
