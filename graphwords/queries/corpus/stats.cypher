// What is stored. Terms and edges are the collection graph's.
// Returns: documents, labels, terms, edges, test_documents, tokens
CALL () {
  MATCH (term:Term) WHERE term.documents > 0
  RETURN count(*) AS terms, sum(term.degree) / 2 AS edges, sum(term.count) AS tokens
}
RETURN COUNT { MATCH (:Document) } AS documents, COUNT { MATCH (:Label) } AS labels, terms, edges,
  COUNT { MATCH (:Document {split: 'test'}) } AS test_documents, tokens
