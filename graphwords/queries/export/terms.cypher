// What some terms are, apart from their counts and scores.
// Parameters: $nodes, internal ids
// Example: {"nodes": [1, 2, 3]}
// Returns: nodes, a list of maps of node, text, word, hidden and topic.
MATCH (term:Term) WHERE id(term) IN $nodes
RETURN collect(term {.text, .word, .hidden, .topic, node: id(term)}) AS nodes
