const shape = (type, coordinates) => ({ type: "geojson", data: { type, coordinates } });
const rows = [-2, -1, 0, 1, 2];

export const style = {
  version: 8,
  sources: {
    town: shape("Polygon", [
      [
        [-3, -2.5],
        [3, -2.5],
        [3, 2.5],
        [-3, 2.5],
        [-3, -2.5],
      ],
    ]),
    lines: shape(
      "MultiLineString",
      rows.map((row) => [
        [-4, row],
        [4, row / 2],
      ]),
    ),
    stops: shape(
      "MultiPoint",
      rows.map((row) => [row, row]),
    ),
  },
  layers: [
    { id: "sea", type: "background", paint: { "background-color": "#246" } },
    { id: "town", type: "fill", source: "town", paint: { "fill-color": "#686" } },
    { id: "tramways", type: "line", source: "lines", paint: { "line-color": "#fff", "line-width": 5 } },
    { id: "stops", type: "circle", source: "stops", layout: {}, paint: { "circle-color": "#d22", "circle-radius": 8 } },
  ],
};
