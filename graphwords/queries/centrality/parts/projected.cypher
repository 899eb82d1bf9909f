MATCH (corpus:Corpus)
UNWIND nodes AS source
OPTIONAL MATCH (source)-[edge:CO_OCCURS]->(target)
WITH corpus, gds.graph.project('graphwords-' + toString(timestamp()), source, target,
  {relationshipProperties: {weight: coalesce(edge.weight, 1.0)}},
  {undirectedRelationshipTypes: CASE WHEN corpus.directed THEN [] ELSE ['*'] END}) AS graph
