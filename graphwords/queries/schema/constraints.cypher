// The constraints, and how to make them.
// Returns: name, statement
SHOW CONSTRAINTS YIELD name, createStatement AS statement
