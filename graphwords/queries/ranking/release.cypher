// Free the memory of this database's projections whose names start a given way.
// Parameters: $start
CALL gds.graph.list() YIELD graphName, database
CALL db.info() YIELD name
WITH graphName WHERE graphName STARTS WITH $start AND database = name
CALL gds.graph.drop(graphName, false) YIELD graphName AS dropped
RETURN count(dropped) AS dropped
