// The edges of the topic network.
// Returns: source and target, as internal ids, and score, as lists.
MATCH (source:Term)-[edge:ASSOCIATED]->(target:Term)
RETURN collect(id(source)) AS source, collect(id(target)) AS target, collect(edge.score) AS score
