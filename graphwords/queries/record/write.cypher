// Replace the description of the corpus.
// Parameters: $record
MERGE (corpus:Corpus)
SET corpus += $record
