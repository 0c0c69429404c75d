const viewer = new Cesium.Viewer("map", {
  baseLayer: Cesium.ImageryLayer.fromProviderAsync(
    Cesium.TileMapServiceImageryProvider.fromUrl(Cesium.buildModuleUrl("Assets/Textures/NaturalEarthII")),
  ),
  baseLayerPicker: false,
  geocoder: false,
  navigationInstructionsInitiallyVisible: false,
});

viewer.entities.add({
  name: "Middle Park",
  position: Cesium.Cartesian3.fromDegrees(0, 0),
  point: { pixelSize: 30, color: Cesium.Color.ORANGE },
});
viewer.camera.setView({ destination: Cesium.Cartesian3.fromDegrees(0, 0, 2e7) });
