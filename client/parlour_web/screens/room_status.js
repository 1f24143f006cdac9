// The line that says whose turn it is, or how the game ended.

import { h, isolated, joined, say } from "../dom.js";

/** @param {import("../games/pane.js").Pane} pane @param {number} heardAt When its state came. */
export function drawStatus(pane, heardAt) {
  const { scene } = pane;
  const { state } = scene;
  const waitedFor = state.to_act.map((seat) => state.seats[seat]).filter((seat) => seat !== null);
  /** @type {import("../dom.js").Child} */
  let text = say`Waiting for ${joined(
    waitedFor.slice(0, 2).map((seat) => isolated(seat.name)),
    " and ",
  )}`;
  if (!state.view || !waitedFor.length) text = "Waiting for a player";
  if (waitedFor.length > 2) text = `Waiting for ${waitedFor.length} players`;
  if (waitedFor.length === 1 && waitedFor[0].ai) text = `${waitedFor[0].name} is thinking…`;
  if (scene.isMyTurn) text = pane.question();
  if (state.view?.broke) text = "You are out of money";
  if (pane.pending.length) text = pane.suspense();
  const asking = state.rematch?.find((seat) => seat !== state.you);
  const wish =
    asking !== undefined && say` ${isolated(scene.names[asking] ?? "")} wants a rematch.`;
  if (state.reason) text = [pane.result(), scene.can("rematch") && wish];
  const isMine =
    (scene.isMyTurn && !pane.pending.length) || state.winners?.some((seat) => scene.isMe(seat));
  return h(
    "div.status",
    { classes: { mine: isMine } },
    h("p", { role: "status" }, state.you === null && !state.reason && "Watching · ", text),
    !state.view?.broke && clock(state, heardAt),
  );
}

/** The player's own time if it is running, or else that of whoever is waited for. @param {import("../types.js").State} state @param {number} heardAt */
function clock({ time_left: times, you }, heardAt) {
  if (!times) return null;
  const given = times[you ?? -1] ?? Math.max(...times.map(Number));
  const left = Math.max(0, Math.ceil(given - (performance.now() - heardAt) / 1000));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return h("span.clock", { role: "timer", classes: { short: left <= 5 } }, text);
}
