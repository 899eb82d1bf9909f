// One term of the collection, by its stored text.
// Parameters: $term
// Example: {"term": "login"}
// Returns: text, word, documents, occurrences, hidden; no row if there is none.
MATCH (term:Term {text: $term})
RETURN term.text AS text, coalesce(term.word, term.text) AS word, term.documents AS documents,
  term.count AS occurrences, term.hidden AS hidden
