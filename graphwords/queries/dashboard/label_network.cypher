// The terms that set a label apart, each joined to the closest of the others.
// Parameters: $label, or '' for the largest
// Example: {"label": "billing"}
// Returns: one, edge, other, note; a picture.
WITH $label AS box, null AS rival
#include dashboard/parts/label
#include dashboard/parts/keyness
CALL (label, rows) {
  UNWIND rows AS row
  MATCH (own:LabelTerm {label: label.name, text: row.term.text})
  WITH collect(own) AS typical
  UNWIND typical AS own
  CALL (own, typical) {
    OPTIONAL MATCH (own)-[edge:CO_OCCURS]-(near) WHERE near IN typical
    RETURN edge, near ORDER BY edge.documents / sqrt(near.documents) DESC, near.text LIMIT 1
  }
  // A label's own nodes know only stems, so in a stemmed corpus the collection's stand in for them.
  WITH own, edge, near, [(own)-[:OF]->(term) | term][0] AS one, [(near)-[:OF]->(term) | term][0] AS other
  RETURN collect(CASE WHEN one.word IS NULL THEN [own, edge, near]
    ELSE [one, [(one)-[shared:CO_OCCURS]-(other) | shared][0], other] END) AS drawn
}
WITH drawn AS rows, coalesce(problem, 'The ' + size(drawn) + ' terms that most set ' + sides
  + '. Each is joined to the one of them that it goes with most.') AS note
#include dashboard/parts/answer
RETURN row[0] AS one, row[1] AS edge, row[2] AS other, note
