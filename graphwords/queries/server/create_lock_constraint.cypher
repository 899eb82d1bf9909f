// Make the writer's lock exclusive.
// Parameters: none
// Returns: nothing
CREATE CONSTRAINT graphwords_lock IF NOT EXISTS
FOR (lock:GraphwordsLock) REQUIRE lock.name IS UNIQUE
