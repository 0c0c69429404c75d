// Where objects were made, so that a leak can be traced to the call that began it.

const MAX_FRAMES = 40;
const MAX_BIRTHPLACES = 2000;
const NativeError = /** @type {any} */ (Error);

/**
 * @typedef {object} Birthplace
 * @property {string} kind of the objects
 * @property {string} stack one "name (url:line:column)" on each line
 * @property {number} aliveBefore at the look before
 */

/** @type {Map<string, Birthplace>} */
const birthplaces = new Map();

/** @param {unknown} _error @param {any[]} sites V8's call sites */
function describeSites(_error, sites) {
  const frames = [];
  for (const site of sites) {
    const url = site.getScriptNameOrSourceURL();
    if (url && !url.startsWith("framegate:"))
      frames.push(`${site.getFunctionName() ?? ""} (${url}:${site.getLineNumber()}:${site.getColumnNumber()})`);
  }
  return frames.join("\n");
}

/** The page may have a limit and a formatter of its own, which must not run on our account. */
function pageStack() {
  const { stackTraceLimit, prepareStackTrace } = NativeError;
  if (!Reflect.set(NativeError, "prepareStackTrace", describeSites)) return "";
  NativeError.stackTraceLimit = MAX_FRAMES;
  const { stack } = new NativeError();
  Object.assign(NativeError, { stackTraceLimit, prepareStackTrace });
  return String(stack);
}

/**
 * The place of the call that is running. Objects of one kind from the same stack share it.
 * @param {string} kind
 */
export function birthplaceOf(kind) {
  const stack = pageStack();
  const key = kind + stack;
  if (stack && !birthplaces.has(key) && birthplaces.size < MAX_BIRTHPLACES)
    birthplaces.set(key, { kind, stack, aliveBefore: 0 });
  return birthplaces.get(key);
}

/**
 * For each kind, the place whose living objects grew most since the look before. The place that has the most may only
 * be one whose objects are replaced in each cycle.
 * @param {(Birthplace | undefined)[]} places one for each living object
 */
export function growingBirthplaces(places) {
  const alive = Map.groupBy(places, (place) => place);
  /** @type {Record<string, {stack: string, growth: number}>} */
  const worst = {};
  for (const [key, place] of birthplaces) {
    const count = alive.get(place)?.length ?? 0;
    const growth = count - place.aliveBefore;
    if (growth > (worst[place.kind]?.growth ?? 0)) worst[place.kind] = { stack: place.stack, growth };
    place.aliveBefore = count;
    if (!count) birthplaces.delete(key);
  }
  return worst;
}
