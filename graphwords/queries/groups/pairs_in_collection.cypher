// The counts of the collection graph's edges between visible terms.
// Parameters: $fewest, the documents that an edge needs
// Example: {"fewest": 5}
// Returns: source, target, documents, count; parallel lists.
MATCH (source:Term) WHERE source.documents >= $fewest AND NOT source.hidden
MATCH (source)-[edge:CO_OCCURS]->(target) WHERE edge.documents >= $fewest AND NOT target.hidden
RETURN collect(source.text) AS source, collect(target.text) AS target, collect(edge.documents) AS documents,
  collect(edge.count) AS count
