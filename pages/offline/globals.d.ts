/** The service worker's events. TypeScript's library for workers cannot be loaded beside the DOM's. */
interface WindowEventMap {
  install: Event & { waitUntil(work: Promise<unknown>): void };
  fetch: Event & { request: Request; respondWith(response: Promise<Response>): void };
}
