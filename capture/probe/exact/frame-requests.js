// Who asked for the latest animation frames, so that a page that never rests can be explained.

const KEPT_REQUESTS = 30;
const STACK_DEPTH = 40;

/** @type {any} */
const NativeError = Error;
/** Their stacks are put into words only if the driver asks. @type {Error[]} */
const requests = [];

export function noteFrameRequest() {
  const usualDepth = NativeError.stackTraceLimit;
  Reflect.set(NativeError, "stackTraceLimit", STACK_DEPTH);
  if (requests.push(new NativeError()) > KEPT_REQUESTS) requests.shift();
  Reflect.set(NativeError, "stackTraceLimit", usualDepth);
}

export function frameRequests() {
  return requests.map(({ stack }) => String(stack));
}
