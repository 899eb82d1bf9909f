// Each term of some documents with its margin there, the sum of its degrees in their graphs.
// Parameters: $ids
// Example: {"ids": ["T-1001", "T-1002"]}
// Returns: text, documents, margin; parallel lists.
UNWIND $ids AS id
MATCH (:Document {id: id})-[:CONTAINS]->(node)
WITH node.text AS text, count(*) AS documents, sum(node.degree) AS margin
RETURN collect(text) AS text, collect(documents) AS documents, collect(margin) AS margin
