// The nodes of the collection graph, and the terms that only test documents hold.
// Returns: nodes, outside
MATCH (term:Term)
RETURN collect(CASE WHEN term.documents > 0 THEN id(term) END) AS nodes,
  collect(CASE WHEN term.documents = 0 THEN id(term) END) AS outside
