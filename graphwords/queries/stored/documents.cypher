// Some stored documents.
// Parameters: $ids
// Returns: properties, labels
MATCH (document:Document) WHERE document.id IN $ids
RETURN properties(document) AS properties, [(document)-[:HAS_LABEL]->(label:Label) | label.name] AS labels
