// How many bytes a call sends to the GPU.

/** Channels by pixel format; the rest have one. */
const channelsOfFormat = new Map([
  [0x1908, 4], // RGBA
  [0x8d99, 4], // RGBA_INTEGER
  [0x8c42, 4], // SRGB_ALPHA_EXT
  [0x1907, 3], // RGB
  [0x8d98, 3], // RGB_INTEGER
  [0x8227, 2], // RG
  [0x8228, 2], // RG_INTEGER
  [0x190a, 2], // LUMINANCE_ALPHA
]);
/** The types that hold a whole pixel in one element. */
const packedTypes = new Set([0x8033, 0x8034, 0x8363, 0x8368, 0x8c3b, 0x8c3e, 0x84fa]);

/**
 * @param {any} data a buffer, a view, or anything else for no bytes
 * @param {number} [offset] in elements
 * @param {number} [length] in elements
 */
export function bytesOfView(data, offset = 0, length = 0) {
  const elementBytes = data?.BYTES_PER_ELEMENT ?? 1;
  return Math.max(0, length ? length * elementBytes : (data?.byteLength ?? 0) - offset * elementBytes) || 0;
}

/**
 * For texImage2D and its relatives, which end in (format, type, pixels) and at most one more number.
 * @param {any[]} args
 * @param {number} widthAt the place of the width in the long form of the call
 * @param {number} dimensions
 */
export function bytesOfTexture(args, widthAt, dimensions) {
  const at = args.findIndex((arg, index) => index > 2 && typeof arg === "object");
  const pixels = args[at];
  if (!pixels) return 0;
  const elements = packedTypes.has(args[at - 1]) ? 1 : (channelsOfFormat.get(args[at - 2]) ?? 1);
  const size =
    at >= 8
      ? args.slice(widthAt, widthAt + dimensions)
      : [
          pixels.videoWidth ?? pixels.displayWidth ?? pixels.width,
          pixels.videoHeight ?? pixels.displayHeight ?? pixels.height,
        ];
  return size.reduce((product, side) => product * side, elements * (pixels.BYTES_PER_ELEMENT ?? 1)) || 0;
}

/**
 * For compressedTexImage2D and its relatives.
 * @param {any[]} args
 */
export function bytesOfCompressed(args) {
  const at = args.findIndex(ArrayBuffer.isView);
  return at < 0 ? 0 : bytesOfView(args[at], args[at + 1], args[at + 2]);
}
