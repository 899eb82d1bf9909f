"""The model behind `GraphClassifier`: linear members over a text's graph, blended on held-out texts."""
