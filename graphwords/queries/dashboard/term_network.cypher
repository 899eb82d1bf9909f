// A term, its twelve closest neighbours by Jaccard's index, and the three commonest edges among those.
// Parameters: $term, or '' for a well-connected one
// Example: {"term": "don't"}
// Returns: one, edge, other; a picture.
WITH toLower(replace(trim($term), '’', "'")) AS typed
MATCH (term:Term) WHERE term.documents > 0 AND CASE typed WHEN '' THEN NOT term.hidden
  ELSE typed IN [toLower(term.text), term.word] OR term.word IS NOT NULL AND size(term.text) > 3
    AND typed STARTS WITH term.text AND size(typed) < size(term.text) + 5 END
WITH term ORDER BY CASE typed WHEN '' THEN COUNT { (term)-[:ASSOCIATED]-() } * term.degree
  ELSE size(term.text) END DESC, term.documents DESC, term.text LIMIT 1
MATCH (term)-[edge:CO_OCCURS]-(other {hidden: false})
WITH term, edge, other, toFloat(edge.documents) / (term.documents + other.documents - edge.documents) AS jaccard
ORDER BY edge.documents > 1 DESC, jaccard DESC, other.text LIMIT 12
WITH collect(edge) AS spokes, collect(other) AS near
CALL (near) {
  UNWIND near AS one
  MATCH (one)-[edge:CO_OCCURS]->(other) WHERE other IN near AND edge.documents > 1
  WITH edge ORDER BY edge.documents DESC, one.text, other.text LIMIT 3
  RETURN collect(edge) AS rim
}
UNWIND spokes + rim AS edge
RETURN startNode(edge) AS one, edge, endNode(edge) AS other
