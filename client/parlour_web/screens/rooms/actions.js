// What a player can do in any room but move, and what to ask them first.

import { h, isolated } from "../../dom.js";
import { money } from "../../games/numbers.js";
import { phrase } from "../../phrases.js";
import { go, isSure, showMessage } from "../../screen.js";
import { capital } from "../../widgets.js";

/** @param {Link} link */
export const here = (link) => ({ room: link.state?.room ?? "" });

/** @param {string} level */
export const ai = (level) => /** @type {Ask.Seat["who"]} */ (`ai:${level}`);

/** Empty if none is chosen. @param {Link} link @param {string} game @param {string} heading */
export async function askForLevel(link, game, heading) {
  const levels = link.games.get(game)?.levels.map(capital) ?? [];
  const text = h("p", {}, phrase("ai.which_level"));
  return (await showMessage(link, heading, text, ...levels)).toLowerCase();
}

/** @param {Link} link */
export async function resign(link) {
  if (await isSure(link, "Resign", phrase("room.ask.resign"))) await link.ask("resign", here(link));
}

/** @param {Link} link */
export async function claim(link) {
  const text = phrase("room.ask.claim");
  if (await isSure(link, "Claim the win", text)) await link.ask("claim", here(link));
}

/** @param {Link} link @param {string} game */
export async function addAi(link, game) {
  const level = await askForLevel(link, game, "Add an AI");
  const seat = Math.max(0, link.state?.seats.indexOf(null) ?? 0);
  if (level) await link.ask("seat", { ...here(link), seat, who: ai(level) });
}

/** A game that has been begun, and in which no one is kept waiting, is parked. @param {Link} link @param {AnyPane} pane */
export async function leave(link, pane) {
  const { scene } = pane;
  const { state, about } = scene;
  const resigns = scene.can("resign");
  const mayPark = resigns && (state.days || !(scene.hasOthers || state.tournament));
  if (resigns && !mayPark) {
    if (!(await isSure(link, "Leave", phrase("room.ask.leave")))) return;
  } else if (about.kind === "table" && state.tournament) {
    if (scene.isPlaying && !(await isSure(link, "Leave", phrase("room.ask.leave_event")))) return;
  } else if (about.kind === "table" && state.you !== null && state.acted && !state.view.broke) {
    const text = pane.hasBetInPlay()
      ? "Your bets in play are played out for you, or handed back."
      : "You leave the table.";
    if (!(await isSure(link, "Cash out", text))) return;
  }
  const { summary } = await link.ask(mayPark && (state.acted || state.days) ? "park" : "leave", {
    room: state.room,
  });
  if (summary && !state.tournament) {
    const facts = [
      ["Name", isolated(summary.name)],
      ["Games won", summary.wins],
      ["Games lost", summary.losses],
      ["Balance", money(about, summary.balance)],
    ];
    if (summary.riding) facts.push(["Still in play", money(about, summary.riding)]);
    const list = h(
      "dl.summary",
      {},
      facts.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
    );
    await showMessage(link, "Thank you for playing", list, "Back to the lobby");
  }
  if (!link.state) go(state.tournament ? `/tournament/${state.tournament}` : "/", true);
}
