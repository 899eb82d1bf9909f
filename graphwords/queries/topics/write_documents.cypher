// Give documents a topic, or take it away.
// Parameters: $rows, each an id and a topic or null
UNWIND $rows AS row
MATCH (document:Document {id: row[0]})
SET document.topic = row[1]
