// A label's 25 most typical terms, each joined to the closest of the others.
// Parameters: $label, or '' for the largest
// Example: {"label": "billing"}
// Returns: one, edge, other; a picture.
MATCH (label:Label) WHERE $label = '' OR toLower(label.name) = toLower(trim($label))
WITH label ORDER BY label.name = $label DESC, label.documents DESC, label.name LIMIT 1
WITH label, toFloat(COUNT { (:Document) } - COUNT { (:Document {split: 'test'}) }) AS total
MATCH (label)-[:CONTAINS]->(own {hidden: false})-[:OF]->(term)
WITH *, term.documents * label.documents / total AS expected
WITH *, (own.documents - expected) / sqrt(expected + 1) AS excess
ORDER BY excess DESC, own.documents DESC, own.text LIMIT 25
WITH collect(own) AS typical
UNWIND typical AS one
CALL (one, typical) {
  MATCH (one)-[edge:CO_OCCURS]-(other) WHERE other IN typical
  RETURN edge ORDER BY edge.documents / sqrt(other.documents) DESC, other.text LIMIT 1
}
WITH DISTINCT edge
// A label's own nodes know only stems, so in a stemmed corpus the collection's stand in for them.
MATCH (first)<-[:OF]-()-[edge]->()-[:OF]->(second)
OPTIONAL MATCH (first)-[shared:CO_OCCURS]->(second) WHERE first.word IS NOT NULL
WITH coalesce(shared, edge) AS edge
RETURN startNode(edge) AS one, edge, endNode(edge) AS other
