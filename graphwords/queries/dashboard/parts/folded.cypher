// `text` in the case and with the apostrophes that terms have, and as long as it was.
WITH *, reduce(plain = CASE WHEN corpus.settings CONTAINS '"lowercase": false' THEN text
  ELSE toLower(replace(text, 'İ', 'I')) END, mark IN ['’', '‘', '´', 'ʼ'] | replace(plain, mark, "'")) AS folded
