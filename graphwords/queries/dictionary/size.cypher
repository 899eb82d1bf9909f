// How many pages the dictionary has. It has none from a change of the documents until `dashboard` is run.
// Returns: pages
RETURN COUNT { (:GraphwordsWords) } AS pages
