// The collection's top 30 edges: the pairs of visible terms that share a window in the most documents.
// Parameters: none
// Example: {}
// Returns: one, edge, other, note; a picture.
CALL () {
  // The edges of the commonest terms set a floor, which spares reading those of the rare ones.
  MATCH (one:Term {hidden: false})
  WITH one ORDER BY one.documents DESC LIMIT 30
  MATCH (one)-[edge:CO_OCCURS]->({hidden: false})
  WITH edge.documents AS documents ORDER BY documents DESC LIMIT 30
  RETURN coalesce(collect(documents)[29], 1) AS fewest
}
MATCH (one:Term {hidden: false}) WHERE one.documents >= fewest
WITH one, fewest
MATCH (one)-[edge:CO_OCCURS]->(other) WHERE edge.documents >= fewest AND NOT other.hidden
WITH * ORDER BY edge.documents DESC, edge.count DESC, one.text, other.text LIMIT 30
WITH collect([one, edge, other]) AS rows
WITH rows, coalesce('The ' + size(rows) + ' pairs of visible terms that share a window in the most documents: from '
  + rows[0][1].documents + ' down to ' + rows[-1][1].documents + '.', 'No two visible terms share a window.') AS note
#include dashboard/parts/answer
RETURN row[0] AS one, row[1] AS edge, row[2] AS other, note
