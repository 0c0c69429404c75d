import { card, table } from "../shared/panels.js";
import { byId, factList, formatInteger, loadFonts } from "../shared/ui.js";
import { openBoard } from "./board.js";

/** @param {string} state */
function show(state) {
  const { checkpointRestored, retries, eventsApplied, duplicatesIgnored } = board.status();
  const total = board.stations.reduce((sum, { bicycles }) => sum + bicycles, 0);
  const rows = board.stations.map(({ name, docks, bicycles }) => [name, bicycles, docks - bicycles, docks]);
  const facts = {
    State: state,
    "Started from": checkpointRestored ? "Checkpoint" : "Snapshot",
    Retries: String(retries),
    "Changes applied": formatInteger(eventsApplied),
    "Repeats ignored": String(duplicatesIgnored),
  };
  byId("headline").textContent = `${formatInteger(total)} bicycles`;
  byId("feed").replaceChildren(factList(facts));
  byId("sheet").replaceChildren(
    card("Stations", "As of the last change applied.", table(["Station", "Bicycles", "Free docks", "Docks"], rows)),
  );
}

const [board] = await Promise.all([openBoard(), loadFonts()]);

/** What the board shows, for whoever embeds or scripts the page. */
const app = { ready: true, finished: false, status: board.status };

byId("connect").addEventListener("click", async () => {
  byId("connect").toggleAttribute("disabled", true);
  show("Connecting");
  try {
    await board.catchUp();
    show(board.status().contiguous ? "Up to date" : "Changes are missing");
  } catch (error) {
    show("Unreachable");
    throw error;
  } finally {
    byId("connect").toggleAttribute("disabled", false);
    app.finished = true;
  }
});

show("Paused");
Object.assign(window, { app });
