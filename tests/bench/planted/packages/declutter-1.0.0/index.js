export function declutter(points) {
  return [...new Map(points.map((point) => [String(point), point])).values()];
}
