// The counts of the collection graph's visible terms.
// Parameters: $fewest, the documents that a term needs
// Example: {"fewest": 5}
// Returns: text, documents, count; parallel lists.
MATCH (term:Term) WHERE term.documents >= $fewest AND NOT term.hidden
RETURN collect(term.text) AS text, collect(term.documents) AS documents, collect(term.count) AS count
