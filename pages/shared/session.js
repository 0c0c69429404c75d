import { fetchJson } from "./network.js";

/** @typedef {{accessToken: string, scope: string}} Session */

/** @returns {Promise<Session>} */
export function fetchSession() {
  return fetchJson("/data/session.json");
}

/**
 * Whether text is safe to store or show: it names no credential, and no URL in it has a user or a query.
 * @param {string} text
 * @param {Session} [session] whose values must be absent too
 */
export function isCredentialFree(text, session) {
  const suspect = /token|secret|password|authorization|bearer|"scope"|:\/\/[^/"]*@|\?\w+=/i;
  return !suspect.test(text) && !Object.values(session ?? {}).some((value) => text.includes(value));
}
