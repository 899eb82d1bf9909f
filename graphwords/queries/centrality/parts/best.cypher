WITH node, score, coalesce([(node)-[:OF]->(term) | term][0], node) AS term WHERE NOT term.hidden
WITH * ORDER BY round(score, 10) DESC, node.text
WITH collect({term: coalesce(term.word, node.text), score: score}) AS ranked
RETURN ranked[..most] AS rows
