// The games that this page can draw. Each has a folder with its pane, its style and its tile.

import { h, isolated } from "../dom.js";
import { GAMES } from "../generated.js";

export const UNKNOWN =
  "This page cannot show that game. Play it in a terminal: any seat that you have is kept.";

/** @param {string} game */
export const isKnown = (game) => GAMES.includes(game);

/** @param {string} game */
export const tile = (game) =>
  h("img.art", { src: isKnown(game) ? `/games/${game}/tile.svg` : "/icon.svg", alt: "" });

/** @param {string} game @returns {Promise<PaneType>} */
export async function loadPane(game) {
  if (!isKnown(game)) throw new Error(UNKNOWN);
  const module = await import(`./${game}/pane.js`).catch(() => {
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

/** @param {Reply.Description} about @param {Fields} chosen */
export function rulesOf(about, chosen) {
  return (
    about.options.map((option) => option.rules?.[String(chosen[option.name])]).find(Boolean) ??
    about.rules
  );
}

/** @param {Games} games @param {{game: string, seats: (Reply.SeatInfo | null)[]}} room */
export function playersOf(games, { game, seats }) {
  const names = seats.flatMap((seat) => (seat && !seat.left ? [isolated(seat.name)] : []));
  return names.join(games.get(game)?.kind === "board" ? " vs " : ", ") || "No one yet";
}
