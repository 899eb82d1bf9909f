// The node that describes the corpus.
// Returns: record, its properties.
MATCH (corpus:Corpus)
RETURN properties(corpus) AS record LIMIT 2
