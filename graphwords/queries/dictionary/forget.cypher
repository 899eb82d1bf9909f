// Remove the dictionary, which speaks of the documents as they were.
MATCH (page:GraphwordsWords)
DETACH DELETE page
