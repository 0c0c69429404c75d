import { fetchJson } from "../shared/network.js";
import { fetchSession, isCredentialFree } from "../shared/session.js";
import { openStore, sha256 } from "../shared/storage.js";

/**
 * @typedef {{type: "change", sequence: number, cursor: string, trip: number, station: number, bicycles: number}} Change
 * @typedef {Change | {type: "caught-up", sequence: number}} Message
 * @typedef {object} Checkpoint
 * @property {number} version
 * @property {string} audience a digest of the scope that it was made under
 * @property {number} sequence of the last change applied
 * @property {string} cursor where the feed resumes
 * @property {{name: string, docks: number, bicycles: number}[]} stations
 * @property {number[]} trips the latest ones that the stations' counts include
 */

const VERSION = 1;
const KEPT_TRIPS = 16;
const MAX_RETRIES = 3;
const FIRST_RETRY_MS = 250;

/** Restores the stored checkpoint if it is compatible, or else starts from the service's snapshot. */
export async function openBoard() {
  const [store, session] = await Promise.all([openStore("dock-board"), fetchSession()]);
  const audience = await sha256(new TextEncoder().encode(session.scope));
  const [stored] = await store.read(["checkpoint"]);
  const checkpointRestored = stored?.version === VERSION && stored.audience === audience;
  /** @type {Checkpoint} */
  const state = checkpointRestored
    ? stored
    : { ...(await fetchJson("/data/docks/snapshot.json")), version: VERSION, audience };
  const save = () => store.write({ checkpoint: { ...state, trips: state.trips.slice(-KEPT_TRIPS) } });
  if (!checkpointRestored) await save();

  const tally = { cursorPresent: false, retries: 0, ordering: "contiguous", eventsApplied: 0, duplicatesIgnored: 0 };

  /** @param {Message} message @returns {boolean} whether to read on */
  function receive(message) {
    const expected = state.sequence + (message.type === "change" ? 1 : 0);
    if (message.sequence > expected) {
      tally.ordering = "gap";
      return false;
    }
    if (message.type === "caught-up") return false;
    if (message.sequence < expected) {
      tally.duplicatesIgnored++;
      return true;
    }
    state.stations[message.station].bicycles += message.bicycles;
    state.trips.push(message.trip);
    state.sequence = message.sequence;
    state.cursor = message.cursor;
    tally.eventsApplied++;
    return true;
  }

  /** @returns {Promise<boolean>} false if the connection ended before the feed did */
  function readFeed() {
    const url = new URL("/live", location.href.replace(/^http/, "ws"));
    if (state.cursor) url.searchParams.set("cursor", state.cursor);
    tally.cursorPresent = url.searchParams.has("cursor");
    const socket = new WebSocket(url);
    return new Promise((resolve) => {
      let start = 0;
      socket.onclose = () => resolve(false);
      socket.onmessage = ({ data }) => {
        start ||= performance.now();
        if (receive(JSON.parse(data))) return;
        performance.measure("apply", { start });
        socket.onmessage = null;
        socket.close();
        resolve(true);
      };
    });
  }

  return {
    stations: state.stations,
    /** Applies what has happened since the checkpoint, up to any gap, and stores a new one. */
    async catchUp() {
      const start = performance.now();
      while (!(await readFeed())) {
        if (tally.retries === MAX_RETRIES) throw new Error(`The feed is unreachable after ${MAX_RETRIES} retries`);
        await new Promise((resolve) => setTimeout(resolve, FIRST_RETRY_MS * 2 ** tally.retries++));
      }
      await save();
      performance.measure("catchUp", { start });
    },
    status() {
      // Trips are audited apart from the sequence numbers that decide what is applied.
      const duplicatesApplied = state.trips.length - new Set(state.trips).size;
      return {
        checkpointRestored,
        ...tally,
        contiguous: tally.ordering === "contiguous",
        duplicatesApplied,
        appliedOnce: duplicatesApplied === 0,
        credentialFree: isCredentialFree(JSON.stringify(state), session),
      };
    },
  };
}
