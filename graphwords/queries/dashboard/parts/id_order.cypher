// A key in the `order` of ids, under which T-9 comes before T-10.
WITH *, reduce(key = ['', ''], sign IN split(document.id, '') + '' | CASE
  WHEN '0' <= sign <= '9' THEN [key[0], key[1] + sign]
  WHEN key[1] = '' THEN [key[0] + sign, '']
  ELSE [key[0] + substring('000000000000000000000000', size(key[1])) + key[1] + sign, ''] END)[0] AS order
