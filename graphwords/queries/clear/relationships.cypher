// Remove the relationships of the corpus's nodes, in transactions small enough for any heap.
// Starting from the nodes would make Neo4j gather every relationship in memory first.
MATCH ()-[relationship]->() WHERE startNode(relationship):Document|Label|LabelTerm|DocumentTerm|Term
CALL (relationship) { DELETE relationship } IN TRANSACTIONS OF 10000 ROWS
