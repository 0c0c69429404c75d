const stops = Array.from({ length: 1500 }, (_, index) => ({
  name: `Stop ${index}`,
  lng: (index % 50) / 10 - 2.5,
  lat: Math.floor(index / 50) / 10 - 1.5,
  lines: ["A"],
}));

export function nearestStop({ lng, lat }) {
  const distances = stops.map((stop) => Math.hypot(stop.lng - lng, stop.lat - lat));
  const least = Math.min(...distances);
  return stops.filter((_, index) => distances[index] === least)[0];
}

export function describeStop(stop) {
  return `${stop.name}: ${stop.lines.join(", ")}`;
}
