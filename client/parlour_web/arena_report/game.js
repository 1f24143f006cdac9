// One game of the arena's report, turn by turn.

import { h, isolated, patch } from "../dom.js";
import { Scene } from "../games/scene.js";
import TicTacToePane from "../games/tictactoe/pane.js";
import UltimatePane from "../games/ultimate/pane.js";

const SIDES = ["X", "O"];

/** @param {string} id */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

/** @param {string} notation */
const moveOf = ([first, second]) =>
  second ? { board: Number(first), cell: Number(second) } : { cell: Number(first) };

/** @param {string} title @param {string} text @param {string} [kind] */
const labelled = (title, text, kind = "text") =>
  h("section", { key: title }, h("h3", {}, title), h(`pre.${kind}`, { tabindex: 0 }, text));

export class GameView {
  /** It opens where the game was lost, if that is known. @param {Report.Match} match @param {number} id @param {HTMLElement} parent */
  constructor(match, id, parent) {
    this.match = match;
    this.parent = parent;
    this.summary = match.games[id];
    /** @type {Report.Game} */
    this.game = embedded(`game-${id}`);
    const { moves, errors, mistake, turns } = this.game;
    this.hasFault = errors !== "" || turns.length > moves.length;
    this.last = moves.length - Number(!this.hasFault);
    /** The turn in view, from 0. */
    this.at = this.hasFault ? this.last : (mistake?.at ?? 0);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const to = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: this.last };
    if (!(event.key in to) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#go(Reflect.get(to, event.key));
  }

  render() {
    const { players, round, result } = this.summary;
    const [x, o] = players.map((place) => isolated(this.match.names[place]));
    patch(this.parent, [
      h("a", { href: `#games/${players.join("/")}` }, "‹ Their games"),
      h("h1", {}, `${x} (X) against ${o} (O), game ${round}`),
      h("p.quiet", {}, result),
      h(
        "div.side-by-side",
        {},
        h("div.stack", {}, this.#board(), this.#steps()),
        h("div.stack", {}, this.#turn(this.at % 2 ? o : x)),
      ),
    ]);
  }

  /** @param {number} at */
  #go(at) {
    this.at = Math.max(0, Math.min(this.last, at));
    this.render();
  }

  #board() {
    const { game } = this.match;
    const Pane = /** @type {any} */ (game === "ultimate" ? UltimatePane : TicTacToePane);
    const state = { seats: [], to_act: [], events: [], you: null, view: this.#view() };
    const about = { kind: "board", sides: SIDES };
    const scene = new Scene(/** @type {any} */ (about), /** @type {any} */ (state));
    const pane = new Pane(scene, { move() {}, render() {} });
    const { mistake, moves } = this.game;
    if (mistake?.at === this.at) {
      pane.marks.push([moveOf(moves[this.at]), "?"], [moveOf(mistake.better), "!"]);
    }
    const numbers = [...Array(game === "ultimate" ? 9 : 3).keys()];
    const ruler = (/** @type {string} */ kind) =>
      h(
        `div.${kind}.quiet.small`,
        { "aria-hidden": true },
        ...numbers.map((n) => h("span", {}, n)),
      );
    return h(`div.ruled.game-${game}`, {}, ruler("columns"), ruler("rows"), pane.board());
  }

  /** After the move of the turn in view. */
  #view() {
    const moves = this.game.moves.slice(0, this.at + 1).map(moveOf);
    const boards = Array.from({ length: 9 }, () => Array(9).fill("."));
    for (const [at, { board = 1, cell }] of moves.entries())
      boards[board - 1][cell - 1] = SIDES[at % 2];
    const last = moves[moves.length - 1] ?? null;
    const line = moves.length === this.game.moves.length ? this.game.line : [];
    if (this.match.game === "tictactoe") return { board: boards[0], last: last?.cell, line };
    const bigs = Object.entries(this.game.big).filter(([after]) => Number(after) <= moves.length);
    const open = this.#offered(this.at).map((move) => Number(move[0]));
    return { boards, big: bigs[bigs.length - 1][1], open, last, line };
  }

  #steps() {
    /** @param {string} sign @param {string} label @param {number} at */
    const step = (sign, label, at) =>
      h(
        "button.button",
        { type: "button", "aria-label": label, onclick: () => this.#go(at) },
        sign,
      );
    return h(
      "div.buttons",
      {},
      step("«", "First turn", 0),
      step("‹", "Turn before", this.at - 1),
      step("›", "Next turn", this.at + 1),
      step("»", "Last turn", this.last),
    );
  }

  /** @param {string} name */
  #turn(name) {
    const { moves, turns, errors, mistake } = this.game;
    const isFault = this.at === moves.length;
    const heading = `Turn ${this.at + 1} of ${this.last + 1}: ${name} (${SIDES[this.at % 2]})`;
    const [, ms, answer, notes] = turns[this.at] ?? [];
    const played = isFault ? "It gave no legal move" : `Played ${this.#spoken(moves[this.at])}`;
    const lost =
      mistake &&
      `Turn ${mistake.at + 1} lost the game. Better was ${this.#spoken(mistake.better)}.`;
    return [
      h("h2", { "aria-live": "polite" }, heading),
      h("p", {}, played, ms !== undefined && `, in ${ms} ms`, "."),
      lost && h("button.note", { type: "button", onclick: () => this.#go(mistake.at) }, lost),
      isFault && errors && labelled("Its standard error since its last move", errors, "fault"),
      !isFault && notes && labelled("Its standard error", notes),
      ms !== undefined &&
        h(
          "div.pairs",
          {},
          labelled("It was sent", this.#sent(this.at)),
          labelled("It answered", answer || (this.match.grid[moves[this.at]] ?? "")),
        ),
      ms !== undefined && this.#download(),
    ];
  }

  #download() {
    const own = [...Array(this.at + 1).keys()].filter((at) => at % 2 === this.at % 2);
    const href = `data:text/plain,${encodeURIComponent(own.map((at) => this.#sent(at)).join(""))}`;
    return h("a", { href, download: "input.txt" }, "Save all that it was sent up to here");
  }

  /** @param {string} move */
  #spoken(move) {
    const [row, column] = this.match.grid[move].split(" ");
    return `row ${row}, column ${column} (${move} in Parlour's notation)`;
  }

  /** @param {number} at */
  #offered(at) {
    return this.game.turns[at]?.[0].match(this.match.game === "ultimate" ? /../g : /./g) ?? [];
  }

  /** @param {number} at */
  #sent(at) {
    const { grid } = this.match;
    const offered = this.#offered(at).map((move) => grid[move]);
    return [grid[this.game.moves[at - 1]] ?? "-1 -1", offered.length, ...offered, ""].join("\n");
  }
}
