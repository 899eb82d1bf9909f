// The counts of some documents' edges between visible terms.
// Parameters: $ids
// Example: {"ids": ["T-1001", "T-1002"]}
// Returns: source, target, documents, count; parallel lists.
UNWIND $ids AS id
MATCH (:Document {id: id})-[:CONTAINS]->(node)-[:OF]->(source) WHERE NOT source.hidden
WITH node, source
MATCH (node)-[edge:CO_OCCURS]->()-[:OF]->(target) WHERE NOT target.hidden
WITH source, target, count(*) AS documents, sum(edge.count) AS count
RETURN collect(source.text) AS source, collect(target.text) AS target, collect(documents) AS documents,
  collect(count) AS count
