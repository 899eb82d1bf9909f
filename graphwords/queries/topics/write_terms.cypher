// Give terms a topic, or take it away.
// Parameters: $rows, each a term and a topic or null
UNWIND $rows AS row
MATCH (term:Term {text: row[0]})
SET term.topic = row[1]
