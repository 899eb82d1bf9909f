"""BERTopic with its defaults, warm: reads a JSON list of texts, and prints the seconds that their topics take.

It imports nothing of graphwords, so that it can run in an environment of its own.
"""

import json
import sys
import time

import numpy as np
from bertopic import BERTopic

_WARM_UP = 4_200  # under 4,096 rows UMAP takes another way, and would leave the timed one to be compiled

if __name__ == "__main__":
    texts = json.load(sys.stdin)
    encoder = BERTopic().fit(texts[:200]).embedding_model
    BERTopic().fit(texts[:_WARM_UP], np.random.default_rng(0).standard_normal((_WARM_UP, 16), np.float32))
    start = time.perf_counter()
    BERTopic(embedding_model=encoder).fit_transform(texts)
    print(time.perf_counter() - start)
