// Wait until some indexes can be used.
// Parameters: $names
UNWIND $names AS name
CALL db.awaitIndex(name, 3600)
RETURN count(*) AS indexes
