// A tournament on the big screen: the time left, a leaderboard that moves, and at last a podium.

import { h, isolated } from "../dom.js";
import {
  countdown,
  drawBracket,
  drawProgress,
  tournamentTitle,
} from "../screens/tournaments/tables.js";
import { icon } from "../widgets.js";

export const MS_FOR_A_PAGE = 8000;
const LEADERS = 5;
const OTHERS_OF_A_PAGE = 5;
const TIES_OF_A_ROUND = 4;
const TIES_OF_A_PAGE = 10;

/** A list too long for the screen is shown a page at a time. @param {number} length @param {number} rows */
export function pageStart(length, rows) {
  const page = Math.floor(Date.now() / MS_FOR_A_PAGE) % Math.max(1, Math.ceil(length / rows));
  // The last page is full too, so that no one is shown alone at the bottom.
  return Math.max(0, Math.min(rows * page, length - rows));
}

/** @param {Games} games @param {Reply.Tournament} now */
export function drawTournament(games, now) {
  const left = countdown(now);
  return h(
    "section.contest.stack",
    {},
    h("h2", {}, tournamentTitle(games, now)),
    left && h("p.time-left", {}, left),
    (!left || now.status === "open" || now.held) && drawProgress(now),
    standing(now),
  );
}

/** @param {Reply.Tournament} now */
function standing(now) {
  if (now.status === "open")
    return h("p.entrants", {}, now.players.map((each) => isolated(each.name)).join(" · "));
  if (now.champion) return podium(now.players, !now.ties);
  return now.ties ? bracket(now.ties) : leaderboard(now.players);
}

/**
 * The rows stay in one order in the page and are moved by style, so that they slide to new places.
 * @param {Reply.Entrant[]} players
 */
function leaderboard(players) {
  const first = LEADERS + pageStart(players.length - LEADERS, OTHERS_OF_A_PAGE);
  const rows = players
    .map((each, place) => ({
      ...each,
      place,
      row: place < LEADERS ? place : place - first + LEADERS,
    }))
    .filter(({ place }) => place < LEADERS || (place >= first && place < first + OTHERS_OF_A_PAGE))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, score, place, row, paused, withdrawn }) =>
      h(
        "li",
        { key: name, vars: { row }, classes: { resting: paused || withdrawn, first: !place } },
        h("span.place", {}, place + 1),
        h("span.clipped", {}, isolated(name)),
        h("strong.score", { key: score }, score),
      ),
    );
  return h("ol.leaders", { vars: { rows: rows.length } }, rows);
}

/** @param {Reply.Entrant[]} players @param {boolean} hasScores */
function podium(players, hasScores) {
  const steps = [1, 0, 2]
    .filter((place) => players[place] && !players[place].withdrawn)
    .map((place) =>
      h(
        "li",
        { vars: { place }, classes: { first: !place } },
        !place && icon("cup"),
        h("strong", {}, isolated(players[place].name)),
        h("p", {}, h("b", {}, place + 1), hasScores && players[place].score),
      ),
    );
  return h("ol.podium", {}, steps);
}

/** @param {Reply.Tie[]} ties */
function bracket(ties) {
  const { round } = ties.find((tie) => !tie.decided_by) ?? ties[ties.length - 1];
  const present = ties.filter((tie) => tie.round === round);
  if (present.length <= TIES_OF_A_ROUND)
    return drawBracket(ties.slice(1 - 2 * TIES_OF_A_ROUND), "");
  const played = present.filter((tie) => tie.decided_by !== "bye");
  const first = pageStart(played.length, TIES_OF_A_PAGE);
  return h("div.one-round", {}, drawBracket(played.slice(first, first + TIES_OF_A_PAGE), ""));
}
