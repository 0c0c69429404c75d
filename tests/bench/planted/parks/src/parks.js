import Feature from "ol/Feature.js";
import Circle from "ol/geom/Circle.js";
import { fromCircle } from "ol/geom/Polygon.js";

const round = (x, y, radius) => new Feature(fromCircle(new Circle([x, y], radius), 200));

export const lake = round(-140, -90, 40);
export const parks = Array.from({ length: 12 }, (_, index) => round((index % 4) * 60 - 60, (index % 3) * 60 - 60, 20));

export function totalArea() {
  const outlines = parks.map((park) => park.getGeometry());
  return outlines.reduce((sum, outline) => sum + outline.getArea(), 0);
}
