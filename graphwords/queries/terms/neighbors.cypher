// A term's edges to visible terms in the collection graph, with what association scores need.
// Parameters: $term; $fewest, the documents that an edge needs
// Example: {"term": "login", "fewest": 2}
// Returns: own, the term's margin and documents; text, count, documents, and the other end's margin and holders, as parallel lists.
MATCH (term:Term {text: $term})
CALL (term) {
  MATCH (term)-[edge:CO_OCCURS]-(other) WHERE edge.documents >= $fewest AND NOT other.hidden
  RETURN collect(other.text) AS text, collect(edge.count) AS count, collect(edge.documents) AS documents,
    collect(CASE WHEN other.margin IS NULL THEN reduce(sum = 0, k IN [(other)-[own:CO_OCCURS]-() | own.documents] | sum + k) ELSE other.margin END) AS margin, collect(other.documents) AS holders
}
RETURN term {margin: CASE WHEN term.margin IS NULL THEN reduce(sum = 0, k IN [(term)-[own:CO_OCCURS]-() | own.documents] | sum + k) ELSE term.margin END, .documents} AS own, text, count, documents, margin, holders
