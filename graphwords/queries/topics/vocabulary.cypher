// The commonest visible terms that could belong to a topic: no single letters and no numbers under 100.
// Parameters: $fewest and $most, the documents that a term may be in; $excluded, in lower case; $limit
// Returns: term, word, documents
// Example: {"fewest": 3, "most": 200, "excluded": ["not"], "limit": 20}
MATCH (term:Term)
WHERE $fewest <= term.documents <= $most AND NOT term.hidden
WITH term, coalesce(term.word, term.text) AS word
WHERE NOT toLower(word) IN $excluded AND NOT word =~ '[A-Za-z]|[0-9]{1,2}'
RETURN term.text AS term, word, term.documents AS documents
ORDER BY documents DESC, term LIMIT $limit
