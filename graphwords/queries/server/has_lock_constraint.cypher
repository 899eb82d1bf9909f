// The constraint that makes the writer's lock exclusive.
// Parameters: none
// Returns: name; no row if it is missing.
SHOW CONSTRAINTS YIELD name
WHERE name = 'graphwords_lock'
RETURN name
