// Add pages to the dictionary through which Cypher gets from a typed word to a term.
// Parameters: $pages, each a beginning, its spellings and their entries; the blank beginning's also has the stray days
UNWIND $pages AS page
CREATE (:GraphwordsWords {beginning: page[0], spellings: page[1], entries: page[2], stray_days: page[3]})
