// The stored graphs of some documents, to be taken out of the graphs that they joined.
// Parameters: $ids
// Returns: split, labels; terms and counts; and sources, targets and pairs for the edges.
MATCH (document:Document) WHERE document.id IN $ids
CALL (document) {
  MATCH (document)-[:CONTAINS]->(term:DocumentTerm)
  RETURN collect(term.text) AS terms, collect(term.count) AS counts
}
CALL (document) {
  MATCH (document)-[:CONTAINS]->(source:DocumentTerm)-[edge:CO_OCCURS]->(target:DocumentTerm)
  RETURN collect(source.text) AS sources, collect(target.text) AS targets, collect(edge.count) AS pairs
}
RETURN document.split AS split, [(document)-[:HAS_LABEL]->(label:Label) | label.name] AS labels,
  terms, counts, sources, targets, pairs
