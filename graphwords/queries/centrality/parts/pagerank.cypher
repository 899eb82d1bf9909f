CALL (nodes, most) {
  #include centrality/parts/projected
  CALL gds.pageRank.stream(graph.graphName, {relationshipWeightProperty: 'weight', maxIterations: 300, tolerance: 1e-8})
  YIELD nodeId, score
  WITH graph.graphName AS name, sum(score) AS total, collect([nodeId, score]) AS scores
  CALL gds.graph.drop(name) YIELD graphName
  UNWIND scores AS entry
  WITH gds.util.asNode(entry[0]) AS node, entry[1] / total AS score
  #include centrality/parts/best
}
