// One column of the documents that have a value in it, with dates as ISO 8601 text.
// Parameters: $column
// Example: {"column": "product"}
// Returns: ids, values; parallel lists.
MATCH (document:Document)
WITH document, document[$column] AS value WHERE value IS NOT NULL
RETURN collect(document.id) AS ids,
  collect(CASE WHEN value IS :: DATE | LOCAL DATETIME THEN toString(value) ELSE value END) AS values
