const map = L.map("map", { preferCanvas: true }).setView([0, 0], 1);
L.tileLayer("tiles/{z}/{x}/{y}.png", { maxZoom: 2 }).addTo(map);

if (location.search === "?marker") {
  L.marker([0, 0]).addTo(map).bindPopup("Middle Park");
} else {
  const parks = await (await fetch("parks.geojson")).json();
  L.geoJSON(parks, { style: { color: "#ff7800" } })
    .bindPopup((layer) => layer.feature.properties.name)
    .addTo(map);
}
