// How many of some digests, or starts of digests, belong to a stored document.
// Parameters: $starts
// Returns: found
UNWIND $starts AS start
WITH start WHERE EXISTS { MATCH (document:Document) WHERE document.digest STARTS WITH start }
RETURN count(*) AS found
