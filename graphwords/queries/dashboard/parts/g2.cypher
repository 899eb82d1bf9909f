// Dunning's G2 as `score`: of `n` cases, `a` have one property, `b` the other and `k` both. Negative below chance.
WITH *, [cell IN [[k, a, b], [n - a - b + k, n - a, n - b], [a - k, a, n - b], [b - k, b, n - a]] |
  CASE WHEN cell[0] > 0 THEN cell[0] * log(1.0 * cell[0] * n / (1.0 * cell[1] * cell[2])) ELSE 0.0 END] AS cells
WITH *, sign(1.0 * k * n - 1.0 * a * b) * 2 * abs((cells[0] + cells[1]) + (cells[2] + cells[3])) AS score
