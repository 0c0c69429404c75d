import { ScatterplotLayer } from "@deck.gl/layers";
import { MapLibreOverlay } from "@deck.gl/maplibre";
import { Map as MapLibreMap, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import { useEffect, useRef, useState } from "react";

setWorkerUrl(workerUrl);

const style = {
  version: 8,
  sources: { districts: { type: "geojson", data: `${location.origin}/api/districts` } },
  layers: [
    { id: "sea", type: "background", paint: { "background-color": "#a8cfe8" } },
    { id: "districts", type: "fill", source: "districts", paint: { "fill-color": "#f0ead6" } },
  ],
};

export function DepotMap() {
  const container = useRef();
  const [overlay, setOverlay] = useState();
  const [depots, setDepots] = useState();
  const [isDrawn, setDrawn] = useState(false);
  const [selected, setSelected] = useState();

  useEffect(() => {
    const map = new MapLibreMap({ container: container.current, style, center: [0, 0], zoom: 3 });
    const deck = new MapLibreOverlay({});
    map.addControl(deck);
    map.on("load", () => setOverlay(deck));
    const news = new EventSource("/api/news");
    fetch("/api/depots").then(async (response) => setDepots(await response.json()));
    return () => {
      news.close();
      map.remove();
    };
  }, []);

  useEffect(() => {
    const layer = new ScatterplotLayer({
      id: "depots",
      data: depots,
      radiusMinPixels: 12,
      getFillColor: (depot) => (depot === selected ? [220, 0, 0] : [0, 70, 160]),
      updateTriggers: { getFillColor: selected },
      pickable: true,
      onClick: ({ object }) => setSelected(object),
    });
    if (depots) overlay?.setProps({ layers: [layer], onAfterRender: () => layer.isLoaded && setDrawn(true) });
  }, [overlay, depots, selected]);

  return (
    <>
      <div className="map" ref={container} />
      <aside>
        <p id="count">{isDrawn ? `${depots.length} depots` : "Loading…"}</p>
        {selected && <h2>{selected.name}</h2>}
      </aside>
    </>
  );
}
