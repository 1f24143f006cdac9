// The games that this page can draw. Each has a folder with its pane, its style and its tile.

import { h, isolated, joined } from "../dom.js";
import { chips, dollars } from "./numbers.js";

/** @typedef {Map<string, import("../types.js").Description>} Games */

const KNOWN = ["tictactoe", "ultimate", "guess", "craps", "blackjack"];
export const UNKNOWN =
  "This page cannot show that game. Play it in a terminal: any seat that you have is kept.";

/** @param {string} game */
export const isKnown = (game) => KNOWN.includes(game);

/** @param {string} game */
export const tile = (game) =>
  h("img.art", { src: isKnown(game) ? `/games/${game}/tile.svg` : "/icon.svg", alt: "" });

/** @param {string} game @param {number} amount */
export const moneyOf = (game, amount) =>
  game === "craps" ? dollars(amount) : `${chips(amount)} chips`;

/** @param {string} game @returns {Promise<typeof import("./pane.js").Pane>} */
export async function loadPane(game) {
  if (!isKnown(game)) throw new Error(UNKNOWN);
  const href = `/games/${game}/pane.css`;
  const styled = new Promise((onload) => {
    if (document.querySelector(`link[href="${href}"]`)) onload(null);
    else document.head.append(h("link", { rel: "stylesheet", href, onload, onerror: onload }));
  });
  const [module] = await Promise.all([import(`./${game}/pane.js`), styled]).catch(() => {
    throw new Error("The game could not be loaded. Reload the page.");
  });
  return module.default;
}

/** With any options that make it another game than the usual one. @param {Games} games @param {string} game @param {Record<string, unknown>} [given] */
export function titleOf(games, game, given = {}) {
  const { title = game, options = [] } = games.get(game) ?? {};
  const unusual = options.filter(
    (option) => String(given[option.name] ?? option.default) !== option.default,
  );
  return [
    title,
    ...unusual.map((o) => (o.choices ? given[o.name] : `${o.name} ${given[o.name]}`)),
  ].join(", ");
}

/** @param {import("../types.js").Description} about @param {Record<string, any>} chosen */
export function rulesOf(about, chosen) {
  return (
    about.options.map((option) => option.rules?.[chosen[option.name]]).find(Boolean) ?? about.rules
  );
}

/** @param {Games} games @param {{game: string, seats: (import("../types.js").Seat | null)[]}} room */
export function playersOf(games, { game, seats }) {
  const names = seats.flatMap((seat) => (seat && !seat.left ? [isolated(seat.name)] : []));
  return names.length
    ? joined(names, games.get(game)?.kind === "board" ? " vs " : ", ")
    : "No one yet";
}
