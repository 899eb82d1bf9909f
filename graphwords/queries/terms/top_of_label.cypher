// A label's top visible terms by a stored property, such as degree, count or documents.
// Parameters: $label, $property, $limit; $fewest, the documents that a term needs
// Example: {"label": "billing", "property": "degree", "fewest": 1, "limit": 10}
// Returns: text, score, documents, count, and the graph's nodes; highest first, ties alphabetical.
MATCH (label:Label {name: $label})-[:CONTAINS]->(term) WHERE term.documents >= $fewest AND NOT term.hidden
RETURN term.text AS text, round(term[$property], 10) AS score, term.documents AS documents, term.count AS count,
  label.terms AS nodes
ORDER BY score DESC, text LIMIT $limit
