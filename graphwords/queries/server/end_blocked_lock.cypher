// Give up one attempt at the writer's lock, if it is waiting for another writer.
// Parameters: $token
// Returns: ended; no row if it was not waiting.
SHOW TRANSACTIONS YIELD transactionId AS waiting, metaData, status
WHERE metaData.graphwords_lock = $token AND status STARTS WITH 'Blocked'
TERMINATE TRANSACTIONS waiting YIELD transactionId AS ended
RETURN ended
