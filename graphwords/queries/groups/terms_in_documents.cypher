// The counts of some documents' terms, hidden ones too.
// Parameters: $ids
// Example: {"ids": ["T-1001", "T-1002"]}
// Returns: text, documents, count; parallel lists.
UNWIND $ids AS id
MATCH (:Document {id: id})-[:CONTAINS]->(node)
WITH node.text AS text, count(*) AS documents, sum(node.count) AS count
RETURN collect(text) AS text, collect(documents) AS documents, collect(count) AS count
