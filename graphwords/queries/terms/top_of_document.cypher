// A document's top visible terms by a stored property, such as pagerank, degree, closeness or count.
// Parameters: $document, $property, $limit; $fewest, the documents of the collection that a term needs
// Example: {"document": "T-1001", "property": "pagerank", "fewest": 0, "limit": 10}
// Returns: text, score, documents in the collection, count, and the graph's nodes; highest first, ties alphabetical.
MATCH (document:Document {id: $document})-[:CONTAINS]->(node)-[:OF]->(term)
WHERE term.documents >= $fewest AND NOT term.hidden
RETURN node.text AS text, round(node[$property], 10) AS score, term.documents AS documents, node.count AS count,
  document.terms AS nodes
ORDER BY score DESC, text LIMIT $limit
