/** The part of luma.gl that deck.gl's script bundle exposes. */
declare const luma: Pick<typeof import("@luma.gl/core/webgl"), "webgl2Adapter">;
