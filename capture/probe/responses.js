// What became of a response: an image that could not be decoded, or a body that nobody reads. The browser tells neither.
import { after, apply, inWindow, scope, send, sleep, wrap, wrapAccessor } from "./realm.js";

/** @type {WeakMap<object, string>} */
const urlOfBlob = new WeakMap();

/** @param {Event} event */
function onError({ target }) {
  if (target instanceof HTMLImageElement || target instanceof HTMLMediaElement)
    send("unusable", { url: target.currentSrc || target.src });
}

/**
 * The browser loads a body that may not be stored only as far as the page reads it, so its request would never end.
 * @param {Response} response
 * @param {any} request
 */
async function watchBody(response, request) {
  if (response.type !== "opaque" && !response.headers.get("cache-control")?.includes("no-store")) return;
  await sleep(0);
  if (!response.bodyUsed && !response.body?.locked)
    send("unread", {
      url: response.url || URL.parse(request.url ?? request, scope.document?.baseURI ?? location.href)?.href,
    });
}

export function watchResponses() {
  wrap(scope, ["fetch"], (native, self, args) =>
    apply(native, self, args).then((/** @type {Response} */ response) => {
      watchBody(response, args[0]);
      return response;
    }),
  );
  after(scope.Response?.prototype, ["blob"], (response, _args, promise) =>
    promise.then(
      (/** @type {Blob} */ blob) => urlOfBlob.set(blob, response.url),
      () => {},
    ),
  );
  wrap(scope, ["createImageBitmap"], (native, self, args) => {
    const [promise, url] = [apply(native, self, args), urlOfBlob.get(args[0])];
    if (!url) return promise;
    return promise.catch((/** @type {unknown} */ error) => {
      send("unusable", { url, hasBytes: args[0].size > 0 });
      throw error;
    });
  });
  if (!inWindow) return;
  addEventListener("error", onError, true);
  // An image that is not in the document tells only its own listeners.
  wrapAccessor(HTMLImageElement.prototype, "src", "set", (native, image, args) => {
    image.addEventListener("error", onError);
    return apply(native, image, args);
  });
}
