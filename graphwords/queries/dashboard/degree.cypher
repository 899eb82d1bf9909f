// Degree in one document's graph or one label's, in Cypher, as `terms --by degree` gives it.
// Parameters: $document, an id, or else $label, a name, or both '' for a short document
// Example: {"document": "", "label": "login"}
// Returns: term, score, note

#include dashboard/parts/graph
#include centrality/parts/degree
WITH *, 'Degree' AS centrality
#include dashboard/parts/scored
