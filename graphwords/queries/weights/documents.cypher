// Every document, without its text.
// Returns: owner, its node; id, split, labels
MATCH (document:Document)
RETURN id(document) AS owner, document.id AS id, document.split AS split,
  [(document)-[:HAS_LABEL]->(label:Label) | label.name] AS labels
