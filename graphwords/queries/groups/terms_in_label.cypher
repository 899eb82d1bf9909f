// The counts of a label's visible terms.
// Parameters: $label
// Example: {"label": "billing"}
// Returns: text, documents, count; parallel lists.
MATCH (:Label {name: $label})-[:CONTAINS]->(term) WHERE NOT term.hidden
RETURN collect(term.text) AS text, collect(term.documents) AS documents, collect(term.count) AS count
