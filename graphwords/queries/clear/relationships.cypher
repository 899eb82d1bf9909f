// Remove the relationships of the corpus's nodes, in transactions small enough for any heap.
MATCH (node:Document|Label|LabelTerm|DocumentTerm|Term)-[relationship]->()
CALL (relationship) { DELETE relationship } IN TRANSACTIONS OF 10000 ROWS
