// One document's graph. Of a long one, the 25 most central terms, visible ones first, and 60 edges.
// Parameters: $document, an id, or '' for a short one
// Example: {"document": "T-1002"}
// Returns: one, edge, other, note; a picture.
WITH $document AS box
#include dashboard/parts/document
CALL (document) {
  MATCH (document)-[:CONTAINS]->(own)-[:OF]->(term)
  WITH own ORDER BY term.hidden, own.degree DESC, own.text LIMIT 25
  WITH collect(own) AS terms
  UNWIND terms AS one
  OPTIONAL MATCH (one)-[edge:CO_OCCURS]->(other) WHERE other IN terms
  WITH * ORDER BY edge IS NULL DESC, edge.count DESC, one.text, other.text
  WITH collect(CASE WHEN edge IS NOT NULL THEN [one, edge, other] END)[..60] AS edges, collect(DISTINCT one) AS terms
  RETURN edges + [term IN terms | [term]] AS rows, size(terms) AS terms, size(edges) AS edges
}
WITH *, COUNT { (document)-[:CONTAINS]->()-[:CO_OCCURS]->() } AS allEdges
WITH rows, coalesce(problem, 'Document ' + document.id + CASE
  WHEN terms = 0 THEN ' has no terms.'
  WHEN terms < document.terms OR edges < allEdges THEN ', in part: the most central ' + terms + ' of its ' + document.terms
    + ' terms, and ' + edges + ' of its ' + allEdges + ' edges. `graphwords export --document` gives them all.'
  ELSE ': all its ' + terms + ' terms, joined wherever two share a window.' END) AS note
#include dashboard/parts/answer
RETURN row[0] AS one, row[1] AS edge, row[2] AS other, note
