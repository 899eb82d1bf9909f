"""What a corpus learns from its texts: their languages and their repeated passages."""

import pandas as pd
import pytest

from graphwords.errors import InputError
from tests.text.samples import DISCLAIMER, ENGLISH, GERMAN, INDONESIAN, MAILS


def table(texts, prefix="a"):
    return pd.DataFrame({"id": [f"{prefix}{number}" for number in range(len(texts))], "text": texts})


def visible(corpus):
    return set(corpus.cypher("MATCH (t:Term) WHERE NOT t.hidden RETURN t.text AS text")["text"])


def notes(answer):
    return " ".join(answer.attrs["notes"])


def test_the_language_is_recognised_stored_and_changed(remote):
    assert "are in German" in notes(remote.load(table(GERMAN), lemma=True))
    assert remote.stats()["language"].item() == "german"
    assert visible(remote) & {"die", "und", "nicht", "gut"} == {"nicht", "gut"}
    assert len(remote.neighbors("Lieferungen", by="count"))
    assert "--language german,indonesian" in notes(remote.load(table(INDONESIAN, "b"), language="de"))
    assert remote.rebuild(language="auto")["language"].item() == "german,indonesian"
    assert visible(remote) & {"und", "dan", "yang", "tidak", "baik"} == {"tidak", "baik"}


def test_addresses_are_hidden_until_they_are_shown(remote):
    remote.load(table(["@acme see https://example.com/a or help@example.com"]))
    assert visible(remote) == {"see"}
    remote.unhide("@acme")
    remote.rebuild()
    assert visible(remote) == {"see", "@acme"}
    remote.hide("@acme")
    assert visible(remote) == {"see"}


def test_repeated_text_stays_out_of_later_loads_and_models(remote):
    assert "8 documents repeat" in notes(remote.load(table(MAILS).assign(label=["x", "y"] * 4)))
    with pytest.raises(InputError, match="--strip-repeated"):
        remote.load(table(ENGLISH, "b"), strip_repeated=True)
    assert "confidential" not in remote.features(strip_repeated=True).terms
    remote.rebuild(strip_repeated=True)
    remote.load(table([f"Broken hinge. {DISCLAIMER}", "Lost parcel"], "b"), strip_repeated=True)
    assert visible(remote) & {"hinge", "confidential"} == {"hinge"}
    assert "confidential" in remote.train().strip_repeated[1]
