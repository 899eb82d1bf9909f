CALL (nodes, most) {
  #include centrality/parts/projected
  CALL gds.closeness.stream(graph.graphName, {useWassermanFaust: true}) YIELD nodeId, score
  WITH graph.graphName AS name, collect([nodeId, CASE WHEN isNaN(score) THEN 0.0 ELSE score END]) AS scores
  CALL gds.graph.drop(name) YIELD graphName
  UNWIND scores AS entry
  WITH gds.util.asNode(entry[0]) AS node, entry[1] AS score
  #include centrality/parts/best
}
