// How many documents hold each of some terms.
// Parameters: $terms
// Returns: terms, those found; documents; both lists.
// Example: {"terms": ["login", "loop"]}
MATCH (term:Term) WHERE term.text IN $terms
RETURN collect(term.text) AS terms, collect(term.documents) AS documents
