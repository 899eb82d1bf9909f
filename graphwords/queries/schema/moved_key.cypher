// Your own nodes are found by a key while they move to a new store.
CREATE INDEX graphwords_moved_key IF NOT EXISTS FOR (node:GraphwordsMoved) ON (node.graphwords_key)
