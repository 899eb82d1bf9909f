// The `label` with the name in `box`, or the largest, or else a `problem`.
CALL (box) {
  MATCH (label:Label)
  WITH label ORDER BY label.name = box DESC, label.documents DESC, label.name
  WITH collect(label) AS labels
  WITH labels, [label IN labels WHERE box = '' OR toLower(label.name) = toLower(trim(box))][0] AS label
  RETURN label, CASE
    WHEN labels = [] THEN 'The documents have no labels. Load them with --label COLUMN.'
    WHEN label IS NULL THEN 'There is no label ‘' + box + '’. The largest are '
      + reduce(line = labels[0].name, other IN labels[1..8] | line + ', ' + other.name) + '.' END AS problem
}
