// The line that says whose turn it is, or how the game ended.

import { h, isolated } from "../../dom.js";
import { phrase, timeSpan } from "../../phrases.js";

/** @param {AnyPane} pane @param {number} heardAt When its state came. */
export function drawStatus(pane, heardAt) {
  const { scene } = pane;
  const { state } = scene;
  const waitedFor = state.to_act.map((seat) => state.seats[seat]).filter((seat) => seat !== null);
  const name = waitedFor.map((seat) => isolated(seat.name)).join(" and ");
  let text = phrase(
    waitedFor.length === 1 && waitedFor[0].ai ? "room.thinking" : "room.waiting_for",
    { name },
  );
  if (!state.view || !waitedFor.length) text = phrase("room.waiting_for_one");
  if (state.tournament && !waitedFor.length) text = phrase("room.waiting_for_tables");
  if (waitedFor.length > 2) text = phrase("room.waiting_for_many", { count: waitedFor.length });
  if (state.view) text = scene.isMyTurn ? pane.question() : pane.ownState() || text;
  if (state.view?.broke) text = phrase("room.broke");
  if (pane.pending.length) text = pane.suspense();
  const asking = state.rematch?.find((seat) => seat !== state.you);
  if (state.reason) text = pane.result();
  if (asking !== undefined && scene.can("rematch"))
    text += ` ${phrase("did.rematch", { who: isolated(scene.names[asking] ?? "") })}`;
  const isMine =
    (scene.isMyTurn && !pane.pending.length) || state.winners?.some((seat) => scene.isMe(seat));
  return h(
    "div.status",
    { classes: { mine: isMine } },
    h("p", { role: "status" }, state.you === null && !state.reason && "Watching · ", text),
    !state.view?.broke && clock(state, heardAt),
  );
}

/** The player's own time if it is running, or else that of whoever is waited for. @param {Reply.State} state @param {number} heardAt */
function clock({ time_left: times, you }, heardAt) {
  if (!times) return null;
  const given = times[you ?? -1] ?? Math.max(...times.map(Number));
  const left = given - (performance.now() - heardAt) / 1000;
  return h("span.clock", { role: "timer", classes: { short: left <= 5 } }, timeSpan(left));
}
