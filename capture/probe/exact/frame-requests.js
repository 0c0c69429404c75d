// Who asked for the latest animation frames, so that a page that never rests can be explained.
import { markCaller } from "../stacks.js";

const KEPT_REQUESTS = 30;

/** Their stacks are put into words only if the driver asks. @type {Error[]} */
const requests = [];

export function noteFrameRequest() {
  if (requests.push(markCaller()) > KEPT_REQUESTS) requests.shift();
}

export function frameRequests() {
  return requests.map(({ stack }) => String(stack));
}
