// Tournaments and tonight's table, drawn for a phone and for the big screen alike.

import { h, isolated } from "../../dom.js";
import { tile, titleOf } from "../../games/catalogue.js";
import { capital, icon, standingsTable } from "../../widgets.js";

/** @param {Games} games @param {{game: string, options?: Fields, format: string}} tournament */
export const tournamentTitle = (games, { game, options, format }) =>
  `${titleOf(games, game, options)} ${format.replace("_", " ")}`;

/** @param {Games} games @param {Reply.TournamentListing} listing */
export function tournamentRow(games, listing) {
  const { id, game, status, summary = "" } = listing;
  const words = h(
    "span.row-words",
    {},
    h("strong", {}, tournamentTitle(games, listing)),
    h("span.small.clipped", { classes: { turn: status === "open" } }, capital(summary)),
  );
  return h(
    "li",
    { key: id },
    h("a.row", { href: `#/tournament/${id}` }, tile(game), words, icon("next")),
  );
}

/** How it stands. @param {Reply.Tournament} tournament */
export const drawProgress = ({ champion, progress }) =>
  champion
    ? h("p.champion", {}, icon("cup"), h("strong", {}, progress))
    : h("p.progress", {}, progress);

/** @param {Reply.Tournament} now @param {string} me @param {number} [from] @param {number} [count] */
export function drawTable(
  { players, tie_breaks: hasTieBreaks },
  me,
  from = 0,
  count = players.length,
) {
  const rows = players.slice(from, from + count).map((each, index) => ({
    place: from + index + 1,
    label: each.withdrawn
      ? h("s", { title: "Withdrawn" }, isolated(each.name))
      : isolated(each.name),
    cells: [
      h("strong", {}, each.points),
      `${each.wins}–${each.draws}–${each.losses}`,
      ...(hasTieBreaks ? [each.between ?? 0, each.sonneborn_berger ?? 0] : []),
    ],
    isMine: each.name === me,
  }));
  const heads = ["Player", "Points", "W–D–L", ...(hasTieBreaks ? ["H2H", "S-B"] : [])];
  return h("div", { classes: { scores: hasTieBreaks } }, standingsTable(heads, rows));
}

/** @param {Reply.Tie[]} ties @param {string} me */
export function drawBracket(ties, me) {
  const rounds = [...new Set(ties.map((tie) => tie.round))].map((round) =>
    h(
      "div.stage-of-ties",
      { key: round },
      h("h3", {}, ties.find((tie) => tie.round === round)?.stage),
      h(
        "ul",
        {},
        ties.filter((tie) => tie.round === round).map((tie) => drawTie(tie, me)),
      ),
    ),
  );
  return h("div.bracket", {}, rounds);
}

/** @param {Reply.Tie} tie @param {string} me */
function drawTie({ players, points, winner, decided_by: decidedBy, note }, me) {
  const sides = players.map((name, side) =>
    h(
      "p",
      {
        classes: {
          won: name === winner,
          mine: name === me,
          quiet: !name || (decidedBy && name !== winner),
        },
      },
      h(
        "span.clipped",
        {},
        name ? isolated(name) : decidedBy === "bye" ? "Bye" : decidedBy ? "No one" : "To be found",
      ),
      points.some(Boolean) && h("span.points", {}, points[side]),
    ),
  );
  return h("li.tie", {}, sides, note && h("p.small.quiet", {}, capital(note)));
}

/** @param {Reply.Standing[]} players @param {string} me @param {number} [first] The place of the first. */
export function drawTonight(players, me, first = 1, heads = ["Won", "Drawn", "Lost"]) {
  const rows = players.map(({ name, wins, draws, losses }, index) => ({
    place: first + index,
    label: isolated(name),
    cells: [wins, draws, losses],
    isMine: name === me,
  }));
  return standingsTable(["Player", ...heads], rows);
}
