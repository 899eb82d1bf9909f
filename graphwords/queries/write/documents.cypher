// Create or update documents, and tie them to their labels.
// Parameters: $rows, each with id, properties and labels; $unranked
// Returns: ids, the nodes in the order of the rows.
UNWIND $rows AS row
MERGE (document:Document {id: row.id})
SET document += row.properties
FOREACH (_ IN CASE WHEN $unranked THEN [1] END | SET document:GraphwordsUnranked)
FOREACH (name IN row.labels |
  MERGE (label:Label {name: name})
  ON CREATE SET label.documents = 0, label.terms = 0
  CREATE (document)-[:HAS_LABEL]->(label))
RETURN collect(id(document)) AS ids
