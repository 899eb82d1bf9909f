// The counts of a label's edges between visible terms.
// Parameters: $label
// Example: {"label": "billing"}
// Returns: source, target, documents, count; parallel lists.
MATCH (:Label {name: $label})-[:CONTAINS]->(source) WHERE NOT source.hidden
MATCH (source)-[edge:CO_OCCURS]->(target) WHERE NOT target.hidden
RETURN collect(source.text) AS source, collect(target.text) AS target, collect(edge.documents) AS documents,
  collect(edge.count) AS count
