// Tournaments and tonight's table, drawn for a phone and for the big screen alike.

import { h, isolated, joined, say } from "../dom.js";
import { tile, titleOf } from "../games/catalogue.js";
import { counted, icon, standingsTable } from "../widgets.js";

/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("../types.js").Tournament} Tournament */
/** @typedef {import("../types.js").Tie} Tie */
/** @typedef {import("../games/catalogue.js").Games} Games */

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
/** @type {Record<string, string | undefined>} */
const DECIDED_BY = { lots: "Level after six games: by lots", walkover: "Walkover" };

/** @param {Games} games @param {Message} tournament */
export const tournamentTitle = (games, { game, options, format }) =>
  `${titleOf(games, game, options)} ${format.replace("_", " ")}`;

/** @param {Tournament} tournament @param {number} round */
export const roundName = ({ ties }, round) =>
  (ties && LAST_ROUNDS[ties[ties.length - 1].round - round]) ?? `Round ${round}`;

/** @param {Games} games @param {Message} listing */
export function tournamentRow(games, listing) {
  const { id, game, status, entrants, champion } = listing;
  const ending = champion ? say`Won by ${isolated(champion)}` : "No champion";
  const summary = `${status === "open" ? "Open" : "Under way"} · ${entrants} entered`;
  const words = h(
    "span.row-words",
    {},
    h("strong", {}, tournamentTitle(games, listing)),
    h(
      "span.small.clipped",
      { classes: { turn: status === "open" } },
      status === "over" ? ending : summary,
    ),
  );
  return h(
    "li",
    { key: id },
    h("a.row", { href: `#/tournament/${id}` }, tile(game), words, icon("next")),
  );
}

/** How it stands. @param {Tournament} tournament */
export function drawProgress({
  status,
  champion,
  verdict,
  played,
  total,
  ties,
  players,
  away,
  held,
}) {
  if (champion) {
    const crowned = h("strong", {}, say`${isolated(champion)} is the champion!`);
    return h("p.champion", {}, icon("cup"), crowned, verdict && h("span.small", {}, verdict));
  }
  const words = {
    open: `Open for entries: ${players.length} so far.`,
    playing: `Under way: ${ties ? counted(played, "game") : `${played} of ${total} games`} played.`,
  }[status];
  const absent = away && say` Away: ${joined(away.slice(0, 5).map(isolated), ", ")}.`;
  return h("p.progress", {}, held ?? words ?? verdict ?? "There is no champion.", absent);
}

/** @param {Message[]} players @param {string} me @param {number} [first] The place of the first. */
export function drawTable(players, me, first = 1) {
  const rows = players.map((each, index) => ({
    place: first + index,
    label: each.withdrawn
      ? h("s", { title: "Withdrawn" }, isolated(each.name))
      : isolated(each.name),
    cells: [
      h("strong", {}, each.points),
      `${each.wins}–${each.draws}–${each.losses}`,
      each.between ?? 0,
      each.sonneborn_berger ?? 0,
    ],
    isMine: each.name === me,
  }));
  return h("div.scores", {}, standingsTable(["Player", "Points", "W–D–L", "H2H", "S-B"], rows));
}

/** @param {Tournament} tournament @param {Tie[]} ties @param {string} me */
export function drawBracket(tournament, ties, me) {
  const rounds = [...new Set(ties.map((tie) => tie.round))].map((round) =>
    h(
      "div.stage",
      { key: round },
      h("h3", {}, roundName(tournament, round)),
      h(
        "ul",
        {},
        ties.filter((tie) => tie.round === round).map((tie) => drawTie(tie, me)),
      ),
    ),
  );
  return h("div.bracket", {}, rounds);
}

/** @param {Tie} tie @param {string} me */
function drawTie({ players, points, winner, decided_by: decidedBy = "" }, me) {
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
        name ? isolated(name) : ({ "": "To be found", bye: "Bye" }[decidedBy] ?? "No one"),
      ),
      points.some(Boolean) && h("span.points", {}, points[side]),
    ),
  );
  const note = DECIDED_BY[decidedBy];
  return h("li.tie", {}, sides, note && h("p.small.quiet", {}, note));
}

/** @param {Message[]} players @param {string} me @param {number} [first] The place of the first. */
export function drawTonight(players, me, first = 1, heads = ["Won", "Drawn", "Lost"]) {
  const rows = players.map(({ name, wins, draws, losses }, index) => ({
    place: first + index,
    label: isolated(name),
    cells: [wins, draws, losses],
    isMine: name === me,
  }));
  return standingsTable(["Player", ...heads], rows);
}
