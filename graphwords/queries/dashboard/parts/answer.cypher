// One row for each of `rows`, with the `note` beside the first. An answer with no rows is its note alone.
UNWIND range(0, size(rows) - sign(size(rows))) AS place
WITH rows, rows[place] AS row, CASE place WHEN 0 THEN note ELSE '' END AS note
