export function declutter(points) {
  const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];
  return points.filter((point) => points.filter((other) => isSame(other, point))[0] === point);
}
