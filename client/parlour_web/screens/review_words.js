// A review, in words.

import { h } from "../dom.js";
import { moneyOf } from "../games/catalogue.js";
import { showMessage } from "../screen.js";

/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("../games/pane.js").Pane} Pane */

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} chance */
const prospect = (chance) => ["a loss", "a draw", "a win"][2 * chance] ?? percent(chance);

/** Of the move that was made from this view, and at the end of the whole game. @param {Message} review @param {number} at @param {Pane} pane */
export function verdict({ mistake, chances, moves = [] }, at, pane) {
  const move = moves[at];
  if (!move)
    return mistake ? `Move ${mistake.at + 1} threw it away.` : "No one move threw this game away.";
  const played = `${pane.scene.about.sides[move.seat]} played ${pane.moveName(move.played)}`;
  const better = `Better was ${pane.moveName(move.better)}.`;
  if (mistake?.at === at) {
    const [before, after] = chances
      .slice(at)
      .map((/** @type {number} */ c) => prospect(move.seat ? 1 - c : c));
    return `Move ${at + 1} threw it away: ${played}, and went from ${before} to ${after}. ${better}`;
  }
  if (move.grade === "best") return `${played}: ${move.loss ? "as good as the best" : "the best"}.`;
  return `${played}: ${move.grade === "inaccuracy" ? "an" : "a"} ${move.grade}, which lost ${percent(move.loss)}. ${better}`;
}

/** @param {Message} review @param {string[]} sides */
export const accuracy = (review, sides) =>
  sides
    .flatMap((side, seat) =>
      review.accuracy?.[seat] == null ? [] : `${side} ${percent(review.accuracy[seat])}`,
    )
    .join(", ");

/** @param {import("../link.js").Link} link @param {number} id @param {string} game */
export async function showCosts(link, id, game) {
  /** @type {Message[]} */
  const rows = [];
  let page = { rows, next: undefined };
  do {
    page = await link.ask("costs", { id, after: page.next });
    rows.push(...page.rows);
  } while (page.next !== undefined);
  const signed = (/** @type {number} */ sum) =>
    (sum < 0 ? "−" : "+") + moneyOf(game, Math.abs(Math.round(sum)));
  const settled = rows.filter((row) => row.actual !== undefined);
  const totals = [...new Set(settled.map((row) => row.what))].map((what) => {
    const sum = (/** @type {string} */ field) =>
      settled.reduce((total, row) => total + (row.what === what ? (row[field] ?? 1) : 0), 0);
    return [
      `${what}: ${sum("count")} ${sum("count") === 1 ? "bet" : "bets"}`,
      `Expected ${signed(sum("expected"))}, got ${signed(sum("actual"))}`,
    ];
  });
  const departures = rows
    .filter((row) => row.actual === undefined)
    .map((row) => [row.what, `${signed(row.expected)} on average`]);
  const lines = [...totals, ...departures].map(([what, figures]) =>
    h("li.row", {}, h("span.row-words", {}, what, h("strong", {}, figures))),
  );
  await showMessage(
    link,
    "What it cost",
    lines.length ? h("ul.rows", {}, lines) : h("p", {}, "No bet was settled."),
  );
}
