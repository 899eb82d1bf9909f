// Add to the counts of terms in label graphs, creating those that are new.
// Parameters: $size; $columns, the lists label, text, count, documents, owner and term
// Returns: ids and degrees, in the order of the lists.
UNWIND range(0, $size - 1) AS i
MERGE (own:LabelTerm {label: $columns.label[i], text: $columns.text[i]})
WITH i, own, own.count IS NULL AS new
SET own.count = coalesce(own.count, 0) + $columns.count[i],
  own.documents = coalesce(own.documents, 0) + $columns.documents[i]
WITH i, own, new
CALL (i, own, new) {
  WITH * WHERE new
  MATCH (label) WHERE id(label) = $columns.owner[i]
  MATCH (term) WHERE id(term) = $columns.term[i]
  CREATE (label)-[:CONTAINS]->(own)-[:OF]->(term)
  SET own.hidden = term.hidden
}
RETURN collect(id(own)) AS ids, collect(coalesce(own.degree, 0)) AS degrees
