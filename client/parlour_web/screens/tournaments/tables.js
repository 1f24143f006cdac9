// Tournaments and tonight's table, drawn for a phone and for the big screen alike.

import { h, isolated } from "../../dom.js";
import { tile, titleOf } from "../../games/catalogue.js";
import { phrase, timeSpan } from "../../phrases.js";
import { capital, icon, standingsTable } from "../../widgets.js";

/** @param {Games} games @param {{game: string, options?: Fields, format: string}} tournament */
export const tournamentTitle = (games, { game, options, format }) =>
  titleOf(games, game, options).replace(
    /,|$/,
    ` ${phrase(`tournament.kind.${format}`) || format}$&`,
  );

/** The time or the round that is left, as of now. @param {Reply.Tournament & {heardAt?: number}} now */
export function countdown({ stage = "", time_left: left, paused, heardAt = performance.now() }) {
  if (left == null || stage === "Last games") return stage;
  return `${stage} ${timeSpan(left - (paused ? 0 : (performance.now() - heardAt) / 1000))}`.trim();
}

/** @param {Reply.Tournament & {heardAt?: number}} now */
export const ownLine = (now) => [now.standing, countdown(now)].filter(Boolean).join(" · ");

/** The same, short enough for a room's heading. @param {Reply.Tournament & {heardAt?: number}} now */
export function briefLine(now) {
  const isCounting = now.time_left != null && now.stage !== "Last games" && !now.paused;
  return ownLine(isCounting ? { ...now, stage: "" } : { ...now, time_left: null });
}

/** @param {Link} link @param {Reply.TournamentListing} listing */
export function tournamentRow({ games, followed }, listing) {
  const { standing, yours } = (listing.status === "playing" && followed.get(listing.id)) || {};
  const { id, game, status, summary = "" } = listing;
  const words = h(
    "span.row-words",
    {},
    h("strong", {}, tournamentTitle(games, listing)),
    h("span.small.clipped", { classes: { turn: status === "open" } }, capital(summary)),
    yours && h("span.quiet.small", {}, standing && `${standing}. `, yours),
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

/** @param {Reply.Tournament} now @param {string} me */
export function drawTable({ players, tie_breaks: hasTieBreaks, rounds, status }, me) {
  const isOfStacks = rounds && players[0]?.seconds === undefined;
  /** @type {[string, (row: Reply.Entrant) => Child][]} */
  const columns = [[isOfStacks ? "Stack" : "Points", (row) => h("strong", {}, row.score)]];
  if (!rounds) columns.push(["W–D–L", (row) => `${row.wins}–${row.draws}–${row.losses}`]);
  if (hasTieBreaks && rounds)
    columns.push(["Found", (row) => row.wins], ["Seconds", (row) => row.seconds]);
  else if (hasTieBreaks)
    columns.push(["H2H", (row) => row.between], ["S-B", (row) => row.sonneborn_berger]);
  const rows = players.map((each, index) => ({
    place: index + 1,
    label: [
      h(
        each.withdrawn ? "s" : "span",
        { title: each.withdrawn && "Withdrawn" },
        isolated(each.name),
      ),
      each.paused && status !== "over" && h("span.quiet.small", {}, " paused"),
    ],
    cells: columns.map(([, cell]) => cell(each)),
    isMine: each.name === me,
  }));
  const heads = ["Player", ...columns.map(([head]) => head)];
  return h("div", { classes: { scores: columns.length > 3 } }, standingsTable(heads, rows));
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
