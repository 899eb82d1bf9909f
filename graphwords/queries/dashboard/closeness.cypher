// Closeness in one document's graph or one label's, by GDS, as `terms --by closeness` gives it.
// Parameters: $document, an id, or else $label, a name, or both '' for a short document
// Example: {"document": "", "label": "login"}
// Returns: term, score, note

#include dashboard/parts/graph
#include centrality/parts/closeness
WITH *, 'Closeness' AS centrality
#include dashboard/parts/scored
