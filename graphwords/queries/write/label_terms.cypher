// Create nodes of label graphs.
// Parameters: $size; $columns, a list for each property and for the owning nodes
// Returns: ids, in the order of the lists.
UNWIND range(0, $size - 1) AS i
MATCH (label) WHERE id(label) = $columns.owner[i]
CREATE (label)-[:CONTAINS]->(term:LabelTerm {
  label: label.name, text: $columns.text[i], count: $columns.count[i], documents: $columns.documents[i],
  hidden: $columns.hidden[i], degree: $columns.degree[i]
})
RETURN collect(id(term)) AS ids
