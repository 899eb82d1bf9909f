// Patterns: a `letter` of a script with spaces, and four characters whose middle is `inside` a word.
WITH *, '[\\p{L}\\p{N}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]]'
  AS letter
WITH *, replace("(?s).@@.|.@['_-]@|@['_-]@.|.\\d[.,]\\d|\\d[.,]\\d.", '@', letter) AS inside
