// What people see of some stored terms: with --stem, a stem's commonest real word.
// Parameters: $terms
// Example: {"terms": ["login", "refund"]}
// Returns: words, in the same order.
UNWIND $terms AS text
MATCH (term:Term {text: text})
RETURN collect(coalesce(term.word, term.text)) AS words
