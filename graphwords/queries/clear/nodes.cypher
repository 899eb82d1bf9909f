// Remove the corpus's nodes, apart from the one that describes it.
MATCH (node:Document|Label|LabelTerm|DocumentTerm|Term)
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 10000 ROWS
