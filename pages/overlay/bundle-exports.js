// @deck.gl/maplibre comes only as modules. The import map points its imports here, at deck.gl's script bundle.

export const { Deck, FlyToInterpolator, GlobeView, MapView, _flatten, _getDeviceProps, assert } = deck;
export const { webgl2Adapter } = luma;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
