// The collection's top visible terms by a stored property, such as pagerank, degree, count or documents.
// Parameters: $property, $limit; $fewest, the documents that a term needs
// Example: {"property": "pagerank", "fewest": 1, "limit": 10}
// Returns: text, score, documents, count, and the graph's nodes if the score is a degree; highest first, ties alphabetical.
CALL () {
  // Finding the cut first spares reading every term's text.
  MATCH (term:Term) WHERE term.documents >= $fewest AND NOT term.hidden
  WITH term[$property] AS score ORDER BY score DESC LIMIT $limit
  RETURN min(score) - 1e-10 AS cut
}
WITH cut, CASE WHEN $property =~ '.*(degree|strength)' THEN COUNT { MATCH (node:Term) WHERE node.documents > 0 } ELSE 0 END AS nodes
MATCH (term:Term) WHERE term[$property] >= cut AND term.documents >= $fewest AND NOT term.hidden
RETURN term.text AS text, round(term[$property], 10) AS score, term.documents AS documents, term.count AS count, nodes
ORDER BY score DESC, text LIMIT $limit
