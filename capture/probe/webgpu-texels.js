// How many bytes a region of a WebGPU texture holds.

/** The compressed formats whose block of 4x4 texels has 8 bytes. Every other block has 16. */
const smallBlocks = /^(bc[14]-|etc2-rgb8|eac-r11)/;

/**
 * @param {GPUTextureFormat} format
 * @returns {number[]} the bytes, width and height of its smallest unit
 */
function blockOf(format) {
  const astc = /^astc-(\d+)x(\d+)/.exec(format);
  if (astc) return [16, Number(astc[1]), Number(astc[2])];
  if (/^(bc|etc2|eac)/.test(format)) return [smallBlocks.test(format) ? 8 : 16, 4, 4];
  const plain = /^(r|rg|rgba|bgra)(8|16|32)/.exec(format);
  if (plain) return [(plain[1].length * Number(plain[2])) / 8, 1, 1];
  // What is left is packed into 32 bits, or is a depth or a stencil. Of those only a stencil and 16 bits can be written.
  return [format.includes("stencil") ? 1 : format === "depth16unorm" ? 2 : 4, 1, 1];
}

/**
 * @param {GPUTextureFormat} format
 * @param {any} extent a GPUExtent3D, which is a sequence or a dictionary
 */
export function bytesOfExtent(format, extent) {
  const [width, height = 1, layers = 1] = extent[Symbol.iterator]
    ? extent
    : [extent.width, extent.height, extent.depthOrArrayLayers];
  const [bytes, blockWidth, blockHeight] = blockOf(format);
  return Math.ceil(width / blockWidth) * Math.ceil(height / blockHeight) * layers * bytes || 0;
}
