// Create or update edges of the topics' graph.
// Parameters: $rows, each a source, a target, a score and a number of documents
UNWIND $rows AS row
MATCH (source:Term {text: row[0]}), (target:Term {text: row[1]})
MERGE (source)-[edge:ASSOCIATED]->(target)
SET edge.score = row[2], edge.documents = row[3]
