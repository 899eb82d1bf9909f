"""BERTopic with its defaults, warm: reads a JSON list of texts, and prints the seconds that their topics take.

It imports nothing of graphwords, so that it can run in an environment of its own.
"""

import json
import sys
import time

from bertopic import BERTopic
from umap import UMAP

if __name__ == "__main__":
    texts = json.load(sys.stdin)
    # Left alone, UMAP takes another way for so few texts, and would compile the usual one while it is timed.
    as_for_many = UMAP(n_components=5, min_dist=0.0, metric="cosine", force_approximation_algorithm=True)
    encoder = BERTopic(umap_model=as_for_many).fit(texts[:300]).embedding_model
    start = time.perf_counter()
    BERTopic(embedding_model=encoder).fit_transform(texts)
    print(time.perf_counter() - start)
