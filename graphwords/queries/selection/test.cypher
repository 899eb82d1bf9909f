// The test documents, which join no label's graph and not the collection's.
// Returns: ids
MATCH (document:Document {split: 'test'}) RETURN collect(document.id) AS ids
