// The numbers of documents and of nodes in their graphs.
// Returns: documents, nodes
RETURN COUNT { MATCH (:Document) } AS documents, COUNT { MATCH (:DocumentTerm) } AS nodes
