// How many vertices a WebGL call draws: its count, times its instances.

/** @param {unknown} value */
const whole = (value) => Math.max(0, Number(value) | 0);

/**
 * @param {string} name of a method that draws, of WebGL or of one of its extensions
 * @returns {(args: any[]) => number}
 */
export function vertexCounter(name) {
  const [isArrays, isInstanced] = [name.includes("Arrays"), name.includes("Instanced")];
  if (!name.startsWith("multi")) {
    const countAt = isArrays ? 2 : name.includes("Range") ? 3 : 1;
    return (args) => whole(args[countAt]) * (isInstanced ? whole(args[isArrays ? 3 : 4]) : 1);
  }
  // Each list is followed by an offset into it, and the number of draws comes last.
  const [countsAt, instancesAt] = isArrays ? [3, 5] : [1, 6];
  return (args) => {
    let vertices = 0;
    for (let draw = 0; draw < Math.min(whole(args.at(-1)), args[countsAt].length); draw++) {
      /** @param {number} at */
      const item = (at) => whole(args[at][args[at + 1] + draw]);
      vertices += item(countsAt) * (isInstanced ? item(instancesAt) : 1);
    }
    return vertices;
  };
}
