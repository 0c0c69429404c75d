// Faults on demand: a lost context, and a browser without WebGL.
import { isVisible, liveSurfaces } from "./frames.js";
import { apply, scope, sleep, wrap } from "./realm.js";
import { ownMethodsOf } from "./webgl.js";

/** @type {{surface: import("./frames.js").Surface, switch: WEBGL_lose_context}[]} */
let lostOnPurpose = [];

/**
 * @param {import("./frames.js").Surface} surface
 * @param {string} type
 * @returns {Promise<Event>}
 */
function nextEvent(surface, type) {
  return new Promise((resolve) => surface.context.canvas.addEventListener(type, resolve, { once: true }));
}

/** Gives how many contexts were lost. */
export async function loseContexts() {
  const shown = liveSurfaces().filter(
    (surface) => surface.kind.startsWith("webgl") && (surface.remote || isVisible(surface)),
  );
  lostOnPurpose = shown.flatMap((surface) => {
    const extension = ownMethodsOf(surface.context).getExtension("WEBGL_lose_context");
    return extension ? { surface, switch: extension } : [];
  });
  for (const lost of lostOnPurpose) {
    lost.surface.lossIsMeant = true;
    const event = nextEvent(lost.surface, "webglcontextlost");
    lost.switch.loseContext();
    await event;
    // The browser allows a restoration only once every listener has seen the loss.
    await sleep(0);
  }
  return lostOnPurpose.length;
}

export function restoreContexts() {
  const restoring = lostOnPurpose.splice(0);
  for (const lost of restoring) {
    lost.surface.lossIsMeant = false;
    lost.switch.restoreContext();
  }
  return restoring.length;
}

export function denyWebGl() {
  for (const owner of [scope.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype])
    wrap(owner, ["getContext"], (native, canvas, args) => {
      if (!String(args[0]).includes("webgl")) return apply(native, canvas, args);
      canvas.dispatchEvent(
        new scope.WebGLContextEvent("webglcontextcreationerror", { statusMessage: "WebGL is unavailable" }),
      );
      return null;
    });
}
