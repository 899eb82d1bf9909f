// Create nodes of document graphs.
// Parameters: $size; $columns, a list for each property and for the owning nodes
// Returns: ids, in the order of the lists.
UNWIND range(0, $size - 1) AS i
MATCH (document) WHERE id(document) = $columns.owner[i]
CREATE (document)-[:CONTAINS]->(term:DocumentTerm {
  text: $columns.text[i], word: $columns.word[i], count: $columns.count[i],
  degree: $columns.degree[i], pagerank: $columns.pagerank[i], closeness: $columns.closeness[i]
})
RETURN collect(id(term)) AS ids
