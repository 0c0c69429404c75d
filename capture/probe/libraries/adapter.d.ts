// What the probe knows of a map library. Pixels are CSS pixels from the corner of the map's element.

// biome-ignore lint/suspicious/noExplicitAny: its type differs from one version of a library to the next
type LibraryMap = any;

export type Pair = [number, number];

export interface Camera {
  center?: Pair;
  zoom?: number;
  bearing?: number;
  pitch?: number;
  /** West, south, east, north. */
  bounds?: [number, number, number, number];
}

export interface Feature {
  layer: string;
  properties: Record<string, unknown>;
  id?: unknown;
  /** Equal for the same feature, however it was found. */
  key: unknown;
  /** Its vertices, as pixels. */
  outline(): Pair[];
}

export interface Description {
  camera: Record<string, unknown>;
  /** What belongs to no layer or source. */
  style?: Record<string, unknown>;
  sources?: { name: string; url?: string; facts: Record<string, unknown> }[];
  /** From the bottom up. */
  layers: {
    name: string;
    type?: string;
    /** Its source. */
    parent?: string;
    url?: string;
    hidden: boolean;
    /** What it paints: the whole map, or about where its features are. Nothing if that is not known. */
    extent?: "map" | "features";
    facts: Record<string, unknown>;
  }[];
}

export interface Adapter {
  name: string;
  /** A method that only this library's maps have. */
  mark: string;
  /** A property that a map's constructor assigns. */
  assigns: string;
  /** Nothing for a map that is not set up yet, or was removed. */
  element(map: LibraryMap): HTMLElement | null | undefined;
  /** Of two maps in one place, that with the higher rank moves the other. */
  rank(map: LibraryMap): number;
  project(map: LibraryMap, lngLat: Pair): Pair;
  /** What `move` cannot set. */
  lacks: (keyof Camera)[];
  move(map: LibraryMap, camera: Camera): void;
  /** From the bottom up. */
  layerNames(map: LibraryMap): string[];
  /** At least those that are in view. */
  features(map: LibraryMap, layer: string): Feature[];
  /** Those that `features` leaves out. */
  undrawnFeatures?(map: LibraryMap, layer: string): Feature[];
  /** What is at a pixel, from the top down. Nothing if the library cannot tell for that layer. */
  hits(map: LibraryMap, pixel: Pair, layer: string): Pick<Feature, "layer" | "properties" | "key">[] | undefined;
  describe(map: LibraryMap): Description;
  /** For a library that tells when more than the camera has changed. Until it does, a description is used again. */
  restyles?: { watch(map: LibraryMap, tell: () => void): void; camera(map: LibraryMap): Description["camera"] };
  /** In the exact pass, has WebGL work counted for layers: before any script, and for each map as it is made. */
  watchLibrary?(): void;
  watchMap?(map: LibraryMap): void;
  /** For a library that draws all of its canvas anew in each frame: that canvas, and how to ask for a frame. */
  repaints?: { canvas(map: LibraryMap): HTMLCanvasElement; request(map: LibraryMap): void };
  /** Whether the page has asked for this layer's clicks in particular. */
  listensTo?(map: LibraryMap, layer: string): boolean;
  /** Each layer hears of a click, even under another. */
  clicksReachAllLayers?: boolean;
}
