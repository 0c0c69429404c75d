export function highlight(map) {
  let frame = 0;
  function pulseStops() {
    map.setPaintProperty("stops", "circle-stroke-width", ++frame % 2);
    if (frame < 2) map.once("render", pulseStops);
  }
  pulseStops();
}
