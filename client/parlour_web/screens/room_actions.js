// What a player can do in any room but move, and what to ask them first.

import { h } from "../dom.js";
import { moneyOf } from "../games/catalogue.js";
import { go, isSure, showMessage } from "../screen.js";
import { capital } from "../widgets.js";

/** @typedef {import("../link.js").Link} Link */
/** @typedef {import("../games/pane.js").Pane} Pane */

/** @param {Link} link @param {string} type @param {object} [fields] */
export const askRoom = (link, type, fields) =>
  link.ask(type, { room: link.state?.room, ...fields });

/** @param {Link} link */
export async function resign(link) {
  if (await isSure(link, "Resign", "You give up this game.")) await askRoom(link, "resign");
}

/** @param {Link} link */
export async function claim(link) {
  const text = "This ends the game as your win. Your opponent may still come back.";
  if (await isSure(link, "Claim the win", text)) await askRoom(link, "claim");
}

/** @param {Link} link @param {string[]} levels */
export async function addAi(link, levels) {
  const text = h("p", {}, "How well shall it play?");
  const level = (await showMessage(link, "Add an AI", text, ...levels.map(capital))).toLowerCase();
  if (level)
    await askRoom(link, "seat", {
      seat: Math.max(0, link.state?.seats.indexOf(null) ?? 0),
      who: `ai:${level}`,
    });
}

/** A game that has been begun, and in which no one is kept waiting, is parked. @param {Link} link @param {Pane} pane */
export async function leave(link, pane) {
  const { scene } = pane;
  const { state, about } = scene;
  const resigns = scene.can("resign");
  const mayPark = resigns && !scene.hasOthers && !state.tournament;
  if (resigns && !mayPark) {
    if (!(await isSure(link, "Leave", "The game is not over. If you leave, you resign it.")))
      return;
  } else if (about.kind === "table" && state.you !== null && state.acted && !state.view.broke) {
    const text = pane.hasBetInPlay()
      ? "Your bets in play are played out for you, or handed back."
      : "You leave the table.";
    if (!(await isSure(link, "Cash out", text))) return;
  }
  const { summary } = await link.ask(mayPark && state.acted ? "park" : "leave", {
    room: state.room,
  });
  if (summary) {
    const money = (/** @type {number} */ amount) => moneyOf(about.name, amount);
    const facts = [
      ["Balance", money(summary.balance)],
      ["Games won", summary.wins],
      ["Games lost", summary.losses],
    ];
    if (summary.riding) facts.push(["Still in play", money(summary.riding)]);
    const list = h(
      "dl.summary",
      {},
      facts.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
    );
    await showMessage(link, "Thank you for playing", list, "Back to the lobby");
  }
  if (!link.state) go(state.tournament ? `/tournament/${state.tournament}` : "/", true);
}
