// The labels that have training documents.
// Returns: owners, their nodes.
MATCH (label:Label) WHERE label.documents > 0
RETURN collect(id(label)) AS owners
