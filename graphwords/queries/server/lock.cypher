// Take the writer's lock, which lasts until the transaction ends.
// Parameters: none
// Returns: nothing
MERGE (lock:GraphwordsLock {name: 'writer'})
SET lock.held = true
