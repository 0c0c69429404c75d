function countAbove(scores, index) {
  return scores[index] > 0 ? 1 : 0;
}

export function rankStops(count) {
  const scores = Array.from({ length: count }, (_, index) => (index * 7) % 101);
  return scores.reduce((sum, _score, index) => sum + countAbove(scores, index), 0);
}
