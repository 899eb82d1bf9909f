// Create the nodes of the collection graph.
// Parameters: $size; $columns, a list for each property
// Returns: ids, in the order of the lists.
UNWIND range(0, $size - 1) AS i
CREATE (term:Term {
  text: $columns.text[i], word: $columns.word[i], count: $columns.count[i], documents: $columns.documents[i],
  hidden: $columns.hidden[i], margin: $columns.margin[i], degree: $columns.degree[i], pagerank: $columns.pagerank[i]
})
RETURN collect(id(term)) AS ids
