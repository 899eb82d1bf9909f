// Whether the Graph Data Science plugin is installed.
// Parameters: none
// Returns: installed
SHOW PROCEDURES YIELD name
WHERE name = 'gds.pageRank.stream'
RETURN count(*) > 0 AS installed
