// Who asked for the latest animation frames, so that a page that never rests can be explained.
import { markCaller } from "../stacks.js";

const KEPT_REQUESTS = 60;
/** A stack takes some microseconds, and a page may ask once for each of its features. */
const MOST_IN_A_FRAME = 12;

/** Their stacks are put into words only if the driver asks. @type {Error[]} */
const requests = [];
let inThisFrame = 0;

export function noteFrame() {
  inThisFrame = 0;
}

export function noteFrameRequest() {
  if (++inThisFrame > MOST_IN_A_FRAME) return;
  if (requests.push(markCaller()) > KEPT_REQUESTS) requests.shift();
}

export function frameRequests() {
  return requests.map(({ stack }) => String(stack));
}
