// Images and media that arrived and could not be decoded. The browser logs nothing of these.
import { after, apply, inWindow, scope, send, wrap, wrapAccessor } from "./realm.js";

/** @type {WeakMap<object, string>} */
const urlOfBlob = new WeakMap();

/** @param {Event} event */
function onError({ target }) {
  if (target instanceof HTMLImageElement || target instanceof HTMLMediaElement)
    send("unusable", { url: target.currentSrc || target.src });
}

export function watchDecoding() {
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
