const map = new ol.Map({
  target: "map",
  layers: [
    new ol.layer.Tile({ source: new ol.source.XYZ({ url: "tiles/{z}/{x}/{y}.png", maxZoom: 2 }) }),
    new ol.layer.Vector({
      source: new ol.source.Vector({ url: "parks.geojson", format: new ol.format.GeoJSON() }),
      style: { "fill-color": "rgba(255, 120, 0, 0.6)", "stroke-color": "black" },
    }),
  ],
  view: new ol.View({ center: [0, 0], zoom: 1 }),
});

const select = new ol.interaction.Select();
map.addInteraction(select);
select.on("select", ({ selected }) => {
  document.querySelector("output").textContent = selected[0]?.get("name") ?? "";
});
