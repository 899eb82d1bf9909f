// The `topics` with their sizes, the largest first, and the `total` of documents outside the test split.
CALL () {
  MATCH (document:Document) WHERE coalesce(document.split, '') <> 'test'
  WITH document.topic AS number, count(*) AS documents
  OPTIONAL MATCH (topic:GraphwordsTopic {number: number})
  WITH * ORDER BY documents DESC, number
  RETURN sum(documents) AS total, collect(topic {.number, .name, .terms, documents: documents}) AS topics
}
WITH *, CASE WHEN topics = [] THEN
  'There are no topics. `graphwords dashboard` finds them, unless too few documents are alike.' END AS problem
