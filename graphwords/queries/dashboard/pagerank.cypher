// PageRank in one document's graph or one label's, by GDS, as `terms --by pagerank` gives it.
// Parameters: $document, an id, or else $label, a name, or both '' for a short document
// Example: {"document": "", "label": "login"}
// Returns: term, score, note

#include dashboard/parts/graph
#include centrality/parts/pagerank
WITH *, 'PageRank' AS centrality
#include dashboard/parts/scored
