// Record that some documents or labels have their scores.
// Parameters: $owners
MATCH (owner:GraphwordsUnranked) WHERE id(owner) IN $owners
REMOVE owner:GraphwordsUnranked
