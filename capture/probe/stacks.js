// Who called the probe.
const STACK_DEPTH = 40;

/** @type {any} */
const NativeError = Error;

/** Putting its stack into words is the costly part, and is left until that is read. @returns {Error} */
export function markCaller() {
  const usualDepth = NativeError.stackTraceLimit;
  Reflect.set(NativeError, "stackTraceLimit", STACK_DEPTH);
  const mark = new NativeError();
  Reflect.set(NativeError, "stackTraceLimit", usualDepth);
  return mark;
}

/** The page's frames, the innermost first. @param {Error} mark */
export function framesOf(mark) {
  const lines = String(mark.stack).split("\n").slice(1);
  return lines.filter((line) => !line.includes("framegate:probe"));
}
