// The documents of each label, test documents too.
// Returns: label, ids
MATCH (label:Label)
RETURN label.name AS label, [(label)<-[:HAS_LABEL]-(document) | document.id] AS ids
