// Count the labels' terms, and remove the labels that no document has.
// Parameters: $names
MATCH (label:Label) WHERE label.name IN $names
SET label.terms = COUNT { (label)-[:CONTAINS]->() }
WITH label WHERE NOT EXISTS { (label)<-[:HAS_LABEL]-(:Document) }
DETACH DELETE label
