export const tilesAt = (zoom) => 4 ** zoom;
