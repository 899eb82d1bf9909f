"""`Document.vector`: encoding each stored document once, keeping the vectors current, and reading them back."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from hashlib import blake2b

import numpy as np

from graphwords.db.manifest import Run
from graphwords.db.order import in_order
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.meaning import Encoder, EncoderUnavailableError, load_encoder, prose
from graphwords.notes import note
from graphwords.progress import progress
from graphwords.queries import cypher

_AT_ONCE = 1_000  # documents; a kill loses the work on two batches at most
_OBJECT = "the Python object "
_PROBE = "The quick brown fox jumps over 13 lazy dogs, and asks for a refund."


@dataclass
class RememberingView(View):
    """For a writer that needs the vectors next: those that it encodes are not read back from the database."""

    encoded: dict[str, np.ndarray] = field(default_factory=dict)


def choose_encoder(view: View, encoder: object = None) -> Encoder:
    """The encoder that was asked for, or else the corpus's own, or else the default. It always has a name."""
    stored = view.manifest.encoder
    if encoder is None and stored and stored.startswith(_OBJECT):
        raise EncoderUnavailableError(
            "The stored vectors come from an object that was given in Python. "
            "Give it again as `encoder=`, or name a model with --encoder to encode the documents anew."
        )
    chosen = load_encoder(stored if encoder is None else encoder)
    if chosen.name:
        return chosen
    # Two objects of one class may hold different models, so an object is known by what it does.
    answer = np.rint(chosen.encode([_PROBE]) * 100).astype(np.int8)
    return replace(chosen, name=_OBJECT + blake2b(answer.tobytes(), digest_size=4).hexdigest())


def are_kept(view: View, encoder: object = None) -> bool:
    """Whether every document has its vector from this encoder, or with None from any."""
    is_same = encoder is None or choose_encoder(view, encoder).name == view.manifest.encoder
    return is_same and view.manifest.keeps_vectors and not _unencoded(view)


def keep(view: View, encoder: object = None) -> None:
    """Give every document its vector, now and after each change. The caller is the writer."""
    if are_kept(view, encoder):
        return
    manifest, chosen = view.manifest, choose_encoder(view, encoder)
    if manifest.encoder is None:
        _free_the_name(view)
    if manifest.encoder != chosen.name:
        if manifest.encoder:
            chosen.encode([_PROBE])  # One that fails must not cost the stored vectors.
            note("Replacing the vectors of %s with those of %s.", manifest.encoder, chosen.name)
            manifest.keeps_vectors = False
            manifest.save(view.database.write, manifest.state)
            view.database.write(cypher("vectors/forget"))
        manifest.encoder = chosen.name
        manifest.save(view.database.write, manifest.state)
    if ids := _unencoded(view):
        note("Encoding %s document(s). Their vectors are stored, and kept current from now on.", f"{len(ids):,}")
        _encode(view, chosen, ids)
    # Only now are they kept: an encoding that someone gave up on is not forced on the next load.
    manifest.keeps_vectors = True
    manifest.save(view.database.write, manifest.state)


def refresh(view: View) -> None:
    """Encode the new and rewritten documents, or say that it cannot be done. The caller is the writer."""
    if ids := _unencoded(view):
        try:
            _encode(view, choose_encoder(view), ids)
        except InputError as error:
            message = "%s document(s) have no vector yet; the next command that needs them encodes them. %s"
            note(message, f"{len(_unencoded(view)):,}", error, level=logging.WARNING)


def read_vectors(view: View, ids: Sequence[str] | None = None) -> tuple[list[str], np.ndarray]:
    """The ids, of those given or of all, that have a vector, in their order; and a float32 row for each."""
    wanted = in_order(view.read("stored/all_ids")[0]["ids"]) if ids is None else ids
    found: list[str] = []
    rows, known = [], view.encoded if isinstance(view, RememberingView) else {}
    for batch in _batches(wanted if view.manifest.encoder else []):
        stored = {name: known[name] for name in batch if name in known}
        if others := [name for name in batch if name not in known]:
            stored |= {row["id"]: row["vector"] for row in view.read("vectors/read", ids=others)}
        found += (names := [name for name in batch if name in stored])
        rows += [np.array([stored[name] for name in names], np.float32)] if names else []
    return found, np.concatenate(rows) if rows else np.zeros((0, 0), np.float32)


def write_vectors(run: Run, ids: Sequence[str], vectors: np.ndarray) -> None:
    # The driver sends an array six times as fast as lists of the same numbers.
    run(cypher("vectors/write"), ids=list(ids), vectors=vectors)


def _unencoded(view: View) -> list[str]:
    return view.read("vectors/unencoded")[0]["ids"]


def _batches(ids: Sequence[str]) -> Iterator[list[str]]:
    return (list(ids[start : start + _AT_ONCE]) for start in range(0, len(ids), _AT_ONCE))


def _encode(view: View, encoder: Encoder, ids: list[str]) -> None:
    with progress("Encoding documents", len(ids)) as advance, ThreadPoolExecutor(1) as writer:
        writing = writer.submit(lambda: None)
        for batch in _batches(ids):
            [found] = view.read("selection/texts", ids=batch)
            vectors = encoder.encode(prose(view.tokenizer, found["texts"]), advance)
            if isinstance(view, RememberingView):
                view.encoded.update(zip(found["ids"], vectors, strict=True))
            writing.result()  # One batch is stored while the next is encoded.
            writing = writer.submit(write_vectors, view.database.write, found["ids"], vectors)
        writing.result()


def _free_the_name(view: View) -> None:
    """Move aside a `vector` that is the user's: their own property, or a column that an earlier version loaded."""
    manifest, keys = view.manifest, view.read("vectors/keys")[0]["keys"]
    if "vector" in keys or "vector" in manifest.columns:
        name = "vector_"
        while name in keys:
            name += "_"
        if "vector" in manifest.columns:
            manifest.columns = list(
                dict.fromkeys(name if column == "vector" else column for column in manifest.columns)
            )
        with view.database.transaction() as transaction:
            transaction.run(cypher("vectors/move_aside"), name=name)
            manifest.save(transaction.run, manifest.state)
        note("The documents' own `vector` is now `%s`, since their encoded meaning takes that name.", name)
