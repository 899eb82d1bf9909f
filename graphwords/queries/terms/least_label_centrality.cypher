// The smallest positive degree centrality in any label's graph, which is the floor in LW.
// Parameters: $degree, which is degree, or strength if edges have weights
// Example: {"degree": "degree"}
// Returns: centrality
CALL () {
  MATCH (label:Label) WITH label ORDER BY label.terms DESC LIMIT 1
  MATCH (label)-[:CONTAINS]->(node) WHERE node[$degree] > 0
  RETURN min(toFloat(node[$degree]) / (label.terms - 1)) AS ofLargest
}
// Degrees are whole, so only a large graph can have less.
MATCH (label:Label) WHERE $degree <> 'degree' OR ofLargest IS NULL OR ofLargest * (label.terms - 1) >= 0.99
WITH label
MATCH (label)-[:CONTAINS]->(node) WHERE node[$degree] > 0 OR label.terms = 1
RETURN min(CASE label.terms WHEN 1 THEN 1.0 ELSE toFloat(node[$degree]) / (label.terms - 1) END) AS centrality
