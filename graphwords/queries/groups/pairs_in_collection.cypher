// The counts of the collection graph's edges between visible terms.
// Parameters: $fewest, the documents that an edge needs; $part of $parts, for several readers to share the work
// Example: {"fewest": 5, "part": 0, "parts": 1}
// Returns: source, target, documents, count; parallel lists.
MATCH (source:Term) WHERE source.documents >= $fewest AND source.count % $parts = $part AND NOT source.hidden
MATCH (source)-[edge:CO_OCCURS]->(target) WHERE edge.documents >= $fewest AND NOT target.hidden
RETURN collect(source.text) AS source, collect(target.text) AS target, collect(edge.documents) AS documents,
  collect(edge.count) AS count
