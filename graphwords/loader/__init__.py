"""Documents to node and edge tables, tables to Neo4j, and deletes."""
