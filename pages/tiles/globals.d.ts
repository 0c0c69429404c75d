/** The global of the PMTiles script bundle. */
declare const pmtiles: typeof import("pmtiles");
