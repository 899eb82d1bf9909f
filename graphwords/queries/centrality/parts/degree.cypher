CALL (nodes, most) {
  UNWIND nodes AS node
  CALL (node) { MATCH (node)-[edge:CO_OCCURS]-() RETURN sum(coalesce(edge.weight, 1.0)) AS degree }
  WITH node, CASE size(nodes) WHEN 1 THEN 1.0 ELSE toFloat(degree) / (size(nodes) - 1) END AS score
  #include centrality/parts/best
}
