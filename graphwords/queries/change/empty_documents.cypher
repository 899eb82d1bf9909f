// Remove some documents' graphs and labels, and those documents that are not about to be written again.
// Parameters: $ids, $deleted
MATCH (document:Document) WHERE document.id IN $ids
CALL (document) { MATCH (document)-[:CONTAINS]->(term:DocumentTerm) DETACH DELETE term }
CALL (document) { MATCH (document)-[tie:HAS_LABEL]->(:Label) DELETE tie }
WITH document WHERE document.id IN $deleted
DETACH DELETE document
