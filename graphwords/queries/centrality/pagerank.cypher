// PageRank in one document's graph, one label's or the collection's, by GDS. The scores sum to 1.
// Parameters: $document, an id, or $label, a name, or both null for the collection; $limit
// Example: {"document": null, "label": "login", "limit": 10}
// Returns: term, score; the visible terms, highest first, ties alphabetical.
#include centrality/parts/nodes
#include centrality/parts/pagerank
UNWIND rows AS row
RETURN row.term AS term, row.score AS score
