// Remove edges of the topics' graph.
// Parameters: $rows, each a source and a target
UNWIND $rows AS row
MATCH (source:Term {text: row[0]}), (target:Term {text: row[1]})
MATCH (source)-[edge:ASSOCIATED]->(target)
DELETE edge
