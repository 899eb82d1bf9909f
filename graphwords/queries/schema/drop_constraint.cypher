// Remove a constraint.
// Parameters: $name
DROP CONSTRAINT $name IF EXISTS
