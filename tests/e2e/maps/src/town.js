// A made-up town around [13.4, 52.5], the same on every call.
const feature = (type, coordinates, properties) => ({ type: "Feature", properties, geometry: { type, coordinates } });
const collection = (features) => ({ type: "FeatureCollection", features });
const at = (column, row) => [13.4 + column * 0.004, 52.5 + row * 0.0025];
const range = (reach) => Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
const word = (number) => ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch"].at(number % 7);

export const CENTER = at(0, 0);

export const blocks = collection(
  range(12).flatMap((x) =>
    range(12).map((y) => {
      const corners = [at(x + 0.1, y + 0.1), at(x + 0.9, y + 0.1), at(x + 0.9, y + 0.9), at(x + 0.1, y + 0.9)];
      const use = (x * 3 + y * 5) % 7 ? "homes" : "park";
      return feature("Polygon", [[...corners, corners[0]]], { name: `Block ${x}/${y}`, use });
    }),
  ),
);

export const streets = collection(
  range(12).flatMap((n) => [
    feature("LineString", [at(-12, n), at(13, n)], { name: `${word(n)} Street` }),
    feature("LineString", [at(n, -12), at(n, 13)], { name: `${word(n)} Avenue` }),
  ]),
);

export const tramways = collection([feature("LineString", [at(-9, -9), at(0, 0), at(9, 4.5)], { name: "Line 1" })]);

export const stops = collection([
  feature("Point", at(0, 0), { name: "Market" }),
  feature("Point", at(2, 1), { name: "Depot" }),
  feature("Point", at(-2, -2), { name: "Harbour" }),
  feature("Point", at(9, 4.5), { name: "Airport" }),
]);
