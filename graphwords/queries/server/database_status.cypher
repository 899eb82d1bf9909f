// Whether a managed server's database came online. Runs in the system database.
// Parameters: none
// Returns: status, reason
SHOW DATABASE neo4j YIELD currentStatus, statusMessage
RETURN currentStatus AS status, statusMessage AS reason
