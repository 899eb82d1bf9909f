CALL () {
  MATCH (:Document {id: $document})-[:CONTAINS]->(node) RETURN node
  UNION MATCH (:Label {name: $label})-[:CONTAINS]->(node) RETURN node
  UNION MATCH (node:Term) WHERE $document IS NULL AND $label IS NULL AND node.documents > 0 RETURN node
}
WITH collect(node) AS nodes, toInteger($limit) AS most
