// The buttons that come and go with a room's state, such as for a rematch.

import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { go } from "../../screen.js";
import { button } from "../../widgets.js";
import { closeRoom } from "../players/hosting.js";
import { addAi, claim, here, leave } from "./actions.js";

/** @param {import("../../screen.js").Screen} room @param {AnyPane} pane */
export function drawOffers(room, pane) {
  /** @param {string} label @param {() => unknown} work */
  const offer = (label, work, kind = "") =>
    button(label, () => room.attempt("play", work), kind, { key: label });
  const { link } = room;
  const { scene } = pane;
  const { state, about } = scene;
  const isAsked = state.takeback !== undefined && scene.can("takeback");
  const next =
    (state.days || state.reason) &&
    link.slowGames.find((each) => each.your_turn && each.room !== state.room);
  const level = /** @type {Ask.Rematch["level"]} */ (
    scene.can("rematch") ? state.next_level : null
  );
  const hasLost =
    state.reason === "won" && state.you !== null && !state.winners?.includes(state.you);
  const mayRetry = hasLost && !scene.oneKeyboard && about.study.includes("analyse");
  const offers = [
    next &&
      !scene.isMyTurn &&
      offer(
        "Next game",
        async () => go((await link.ask("join", { room: next.room })).room, true),
        "primary",
      ),
    scene.can("sit") && offer("Take a seat", () => link.ask("join", here(link)), "primary"),
    scene.can("invite") &&
      !state.view &&
      offer("Give the seat to the AI", () => addAi(link, about.name)),
    isAsked && offer("Refuse", () => link.ask("takeback", { ...here(link), accept: false })),
    isAsked && offer("Allow the takeback", () => link.ask("takeback", here(link)), "primary"),
    state.takeback === state.you &&
      button("Takeback asked for", () => {}, "", { "aria-disabled": true }),
    scene.can("claim") && offer("Claim the win", () => claim(link), "primary"),
    Boolean(state.result) && about.reviews && button("Review", () => go(`/review/${state.result}`)),
    Boolean(state.tournament && state.reason) &&
      button("Tournament", () => go(`/tournament/${state.tournament}`), "primary"),
    link.isHost && state.you === null && offer("Close the room", () => closeRoom(link, state.room)),
    scene.can("rematch") &&
      offer(
        scene.hasOthers ? "Rematch" : "Play again",
        () => link.ask("rematch", here(link)),
        level ? "" : "primary",
      ),
    level &&
      offer(
        `Play ${/\d/.test(level) ? "level " : ""}${level}`,
        () => link.ask("rematch", { ...here(link), level }),
        "primary",
      ),
    state.rematch?.includes(state.you ?? -1) &&
      button("Rematch offered", () => {}, "", { "aria-disabled": true }),
    state.view?.broke &&
      !state.tournament &&
      !pane.pending.length &&
      offer("Leave the table", () => leave(link, pane), "primary"),
  ].filter(Boolean);
  return [
    !state.to_act.length &&
      !pane.pending.length &&
      whatFollows(link.followed.get(state.tournament ?? 0)),
    mayRetry &&
      button(
        phrase("review.moment"),
        () => go(`/study/moment/${about.name}/${state.result}`),
        "plain",
      ),
    offers.length > 0 && h("div.buttons", {}, offers),
  ];
}

/** @param {Reply.Tournament | undefined} tournament */
function whatFollows(tournament) {
  if (tournament?.champion) return h("p.note", {}, tournament.progress);
  return tournament?.yours && h("p.note", {}, tournament.yours);
}
