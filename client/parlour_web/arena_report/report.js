// The arena's report: the ranking, a list of games, or one game, as the address says.

import { h, isolated, patch } from "../dom.js";
import { embedded, GameView } from "./game.js";

/** @type {Report.Match} */
const match = embedded("match");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const numbered = match.games.map((game, id) => ({ ...game, id }));
const name = (/** @type {number} */ place) => isolated(match.names[place]);
/** @type {GameView | null} */
let shown = null;

/** @param {Report.Summary} game @param {number} place */
const scoreOf = ({ winner, players }, place) =>
  winner === null ? 0.5 : Number(players[winner] === place);

/** @param {Child[]} heads @param {Child[][]} rows @param {string} kind */
const table = (heads, rows, kind) =>
  h(
    "div.wide",
    { tabindex: 0 },
    h(
      `table.${kind}`,
      {},
      h("tr", {}, ...heads.map((head) => h("th", {}, head))),
      rows.map(([first, ...cells]) =>
        h("tr", {}, h("th", {}, first), ...cells.map((cell) => h("td", {}, cell))),
      ),
    ),
  );

function overview() {
  const [heads, ...rows] = match.table;
  const links = match.ranking.map((place, rank) =>
    h("a", { href: `#games/${place}` }, `${rank + 1}. ${name(place)}`),
  );
  return [
    h("h1", {}, match.title),
    h("p.quiet", {}, "Choose a name or a score to see its games."),
    table(
      heads,
      rows.map((row, rank) => [links[rank], ...row.slice(1)]),
      "ranking",
    ),
    match.notes.map((note) => h("p.quiet.small", {}, note)),
    h("h2", {}, "Each row's points against each column"),
    crossTable(),
  ];
}

function crossTable() {
  const totals = match.names.map(() => match.names.map(() => ({ points: 0, games: 0 })));
  for (const game of match.games) {
    for (const [one, other] of [game.players, [...game.players].reverse()]) {
      totals[one][other].points += scoreOf(game, one);
      totals[one][other].games += 1;
    }
  }
  /** @param {number} one @param {number} other */
  const cell = (one, other) => {
    const { points, games } = totals[one][other];
    const classes = { ahead: 2 * points > games, behind: 2 * points < games };
    const title = `${match.names[one]} against ${match.names[other]}: ${points} of ${games}`;
    return games > 0 && h("a", { href: `#games/${one}/${other}`, classes, title }, points);
  };
  return table(
    ["", ...match.ranking.map((_, rank) => rank + 1)],
    match.ranking.map((one, rank) => [
      `${rank + 1}. ${name(one)}`,
      ...match.ranking.map((other) => cell(one, other)),
    ]),
    "cross",
  );
}

/** The first one's losses first. @param {number[]} places */
function gamesOf(places) {
  const games = numbered
    .filter(({ players }) => places.every((place) => players.includes(place)))
    .sort((a, b) => scoreOf(a, places[0]) - scoreOf(b, places[0]));
  const row = (/** @type {typeof games[0]} */ { id, players: [x, o], round, result }) =>
    h(
      "a.game",
      { href: `#game/${id}` },
      h("b", {}, `${name(x)} against ${name(o)}, game ${round}`),
      h("span.quiet", {}, result),
    );
  return [
    h("a", { href: "#" }, "‹ The ranking"),
    h("h1", {}, places.map(name).join(" against ")),
    h(
      "p.quiet",
      {},
      match.verdicts[[...places].sort((a, b) => a - b).join("-")],
      " Losses are first.",
    ),
    games.map(row),
  ];
}

function route() {
  const [page, ...parts] = location.hash.slice(1).split("/");
  const numbers = parts.map(Number);
  const isGame = page === "game" && numbers[0] in match.games;
  const isList = page === "games" && parts.length && numbers.every((place) => place in match.names);
  shown = isGame ? new GameView(match, numbers[0], main) : null;
  if (shown) shown.render();
  else patch(main, isList ? gamesOf(numbers) : overview());
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => shown?.press(event));
route();
