import json
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import snowballstemmer

import graphwords
from graphwords import Corpus, GraphwordsError
from graphwords.analytics.forms import forms_of
from tests.conftest import empty

TEXTS = {
    "a": "it crashes daily",
    "b": "it crashed daily",
    "c": "crashing and crashed",
    "d": "the animation lost luggage",
    "e": "the animal is cold",
    "f": "my suitcase vanished",
    "g": "@someone",
    "h": "a willing helper will come",
}


class Subjects:
    """Knows that a suitcase, a bag and luggage are alike."""

    def encode(self, texts):
        subjects = ("suitcase|luggage|bag", "crash", "anim")
        return [[0.2, *(len(re.findall(subject, text)) for subject in subjects)] for text in texts]


def loaded(server, texts, **options):
    corpus = Corpus(server.folder)
    empty(corpus.database)
    corpus.load(pd.DataFrame({"id": list(texts), "text": list(texts.values())}), **options)
    return corpus


@pytest.fixture(scope="module")
def corpus(server):
    with loaded(server, TEXTS, language="english") as opened:
        yield opened


def test_a_word_finds_its_forms_even_if_it_is_absent_itself(corpus):
    found = corpus.search("crash")
    assert found["id"].tolist() == ["c", "a", "b"]
    assert "Other forms count too: crashed, crashes, crashing." in found.attrs["notes"]
    usual = corpus.cypher("MATCH (d:Document) RETURN avg(d.terms) AS usual")["usual"][0]
    assert found["score"][0] == pytest.approx(4 / (4 + 8 * (0.25 + 0.75 * 3 / usual)))


def test_the_typed_form_comes_first(corpus):
    assert corpus.search("animal")["id"].tolist() == ["e", "d"]
    assert corpus.search("animation")["id"].tolist() == ["d", "e"]


def test_a_function_word_is_no_form_of_a_content_word(corpus):
    assert corpus.answer(lambda view: [term.text for term in forms_of(view, ["willing"])["willing"]]) == ["willing"]


def test_an_answer_to_a_question_need_not_hold_all_its_words(corpus):
    alone = corpus.search("suitcase")["score"][0]
    found = corpus.search("where is the suitcase, helper, luggage or cold?")
    assert found.set_index("id")["score"]["f"] == pytest.approx(alone / 4)
    assert "where" not in " ".join(found.attrs["notes"])


def test_meaning_ranks_by_the_sum_of_z_scores(corpus):
    found = corpus.search("luggage", encoder=Subjects(), limit=None)
    vectors = np.array(Subjects().encode([*TEXTS.values(), "luggage"]))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = pd.Series(vectors[:-1] @ vectors[-1], list(TEXTS)).mask(lambda own: own.index == "g", 0)
    words = corpus.search("luggage").set_index("id")["score"].reindex(list(TEXTS), fill_value=0)
    summed = sum((side - side.mean()) / side.std() for side in (words, cosines))
    assert found["id"][:2].tolist() == ["d", "f"]
    assert set(found["id"]) == TEXTS.keys() - {"g"}
    assert math.isclose(np.corrcoef(found["score"], summed[found["id"]])[0, 1], 1, abs_tol=1e-6)


def test_meaning_needs_no_known_word_and_a_selection_changes_no_score(corpus):
    every = corpus.search("bag", encoder=Subjects()).set_index("id")["score"]
    assert every.index[:2].tolist() == ["f", "d"]
    chosen = corpus.search("bag", encoder=Subjects(), where="has=daily", limit=1)
    assert chosen[["id", "score"]].values.tolist() == [["a", every["a"]]]
    with pytest.raises(GraphwordsError, match="no term"):
        corpus.search(" ", encoder=Subjects())


def test_similar_by_meaning_needs_no_shared_word(corpus):
    assert corpus.similar("f").empty
    assert corpus.similar("f", encoder=Subjects(), limit=1)["id"].tolist() == ["d"]
    assert corpus.similar("g", meaning=True).empty


def test_the_commands_load_no_model_unless_there_is_a_text_to_encode(corpus, server):
    corpus.similar("f", encoder=Subjects())
    program = (
        "import sys; from graphwords.cli import main\n"
        "for words in (['search', 'crash'], ['similar', 'f', '--meaning']):\n"
        "    main([*words, '--format', 'json', '--limit', '1', '--db', sys.argv[1]], standalone_mode=False)\n"
        "print([name for name in ('numba', 'sklearn', 'onnxruntime') if name in sys.modules])"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, server.folder], text=True)
    assert re.findall(r'"id": ?"(\w)"', printed) == ["c", "d"]
    assert json.loads(printed.splitlines()[-1]) == []


# These replace the module's corpus, so they come after the tests that use it.
def test_another_language_has_its_own_forms_in_any_case_and_no_english_encoder(server):
    texts = {"a": "Zwei Ärzte kamen", "b": "Der Arzt kam nicht", "c": "Ein Haus"}
    with loaded(server, texts, language="german", lowercase=False) as corpus:
        found = corpus.search("arzt", meaning=True)
        assert set(found["id"]) == {"a", "b"}
        assert "knows only English" in " ".join(found.attrs["notes"])


@pytest.mark.parametrize("stem", [False, True])
def test_a_hyphenated_word_and_its_parts_find_each_other(server, stem):
    texts = {"a": "thin boundary-layer flow", "b": "thin boundary layers", "c": "slow check-in", "d": "a bad check"}
    with loaded(server, texts, language="english", stem=stem) as corpus:
        assert set(corpus.search("layer")["id"]) == {"a", "b"}
        assert corpus.search("boundary-layer")["id"].tolist() == ["a", "b"]
        assert corpus.search("check-in")["id"].tolist() == ["c"]


def test_english_stemming_rewrites_two_last_letters_at_most():
    tickets = (Path(graphwords.__file__).parent / "demo" / "tickets.csv").read_text(encoding="utf-8")
    words = [*set(re.findall("[a-z]+", tickets)), "dying", "skies", "possibility", "happiness", "relational"]
    stems = snowballstemmer.stemmer("english").stemWords(words)
    assert [word for word, stem in zip(words, stems, strict=True) if not word.startswith(stem[:-2])] == []


def test_every_holder_of_common_words_can_be_ranked_on_a_small_heap(server_uri):
    with Corpus(server_uri) as many:
        many.load(pd.DataFrame({"text": [f"late parcel lost again n{number}" for number in range(1200)]}))
        assert len(many.search("late parcel lost", limit=None)) == 1200
