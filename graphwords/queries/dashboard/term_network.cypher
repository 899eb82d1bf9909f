// A term and the first ten of its neighbours.
// Parameters: $term, or '' for an example
// Example: {"term": "don't"}
// Returns: one, edge, other, note; a picture.

#include dashboard/parts/neighbors
CALL (term, rows) {
  UNWIND rows[..10] AS row
  WITH row.other AS other
  RETURN collect([term, [(term)-[edge:CO_OCCURS]-(other) | edge][0], other]) AS spokes
}
WITH spokes AS rows, coalesce(problem, '‘' + name + '’ and the terms that share a window with it most beyond chance.') AS note
#include dashboard/parts/answer
RETURN row[0] AS one, row[1] AS edge, row[2] AS other, note
