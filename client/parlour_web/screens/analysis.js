// The analysis board. Each step asks the server, which has the rules.

import { h } from "../dom.js";
import { go, showMessage } from "../screen.js";
import { capital, tool } from "../widgets.js";
import { OpenText } from "./game_files.js";
import { PracticeBoard } from "./practice_board.js";

/** @typedef {import("../types.js").Message} Message */

const MOVES_OF_A_LINE = 6;

/** @param {Message[]} moves */
const written = (moves) => moves.map((move) => Object.values(move).join("")).join(" ");

/** @param {Message} analysis @param {number} seat */
function chanceOf({ winners, lines, mover }, seat) {
  if (winners) return winners.length ? Number(winners.includes(seat)) : 0.5;
  return seat === mover ? lines[0].chance : 1 - lines[0].chance;
}

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

export class AnalysisBoard extends PracticeBoard {
  /** @type {Message} */
  #now = {};
  /** With the moves that have been stepped back over. @type {Message[]} */
  #line = [];
  /** The game as it was opened. @type {Message[]} */
  #opened = [];
  #remark = "";
  /** The player's side, in a game whose move they are trying again. @type {number | undefined} */
  #side;

  /** @param {import("../link.js").Link} link @param {string} game @param {Message} opening Its `options`, or an `id`, `at` and `isTrying`. */
  constructor(link, game, opening) {
    super(link, game, "Analysis");
    this.opening = opening;
    this.isTrying = Boolean(opening.isTrying);
  }

  load() {
    const { options, id, at } = this.opening;
    if (!this.pane) this.attempt("play", () => this.open({ options, id }, at));
  }

  /** @param {Message} message */
  hear(message) {
    const isDeeper = message.type === "analysis" && !message.ref;
    if (isDeeper && written(message.moves) === written(this.#now.moves ?? [])) this.#now = message;
  }

  /** @param {Message} what @param {number} [at] */
  async open(what, at) {
    this.#now = await this.link.ask("analyse", { ...what, game: this.game, deepen: true });
    this.#line = this.#opened = this.#now.moves;
    await this.#show(at === undefined ? this.#now : await this.#after(this.#line.slice(0, at)));
    this.isTrying &&= what.id !== undefined;
    this.#side = this.isTrying ? this.#now.mover : undefined;
  }

  /** @param {Message} [move] In a retry, none stands for the review's own. */
  async move(move) {
    await this.attempt("play", async () => {
      const { id, at } = this.opening;
      const tried = this.isTrying
        ? await this.link.ask("retry", { id, at, move })
        : { move, good: true };
      if (!tried.good) throw new Error(tried.remark);
      const moves = [...this.#now.moves, tried.move];
      const after = await this.#after(moves);
      if (written(this.#line.slice(0, moves.length)) !== written(moves)) this.#line = moves;
      await this.#show(after);
      this.#remark = this.isTrying ? `${tried.remark} ` : "";
      this.isTrying = false;
    });
    return true;
  }

  parts() {
    const { lines, moves, winners, mover } = this.#now;
    const shown = this.isTrying ? [] : lines;
    if (this.pane)
      this.pane.marks = shown
        .slice(0, 1)
        .map((/** @type {Message} */ line) => [line.moves[0], "!"]);
    const row = (/** @type {Message} */ line) =>
      h(
        "button.line",
        { type: "button", onclick: () => this.move(line.moves[0]) },
        h("strong", {}, this.#worth(line)),
        h("span.clipped", {}, written(line.moves.slice(0, MOVES_OF_A_LINE))),
      );
    const chances = () =>
      this.#sides.map((side, seat) => `${side} ${percent(chanceOf(this.#now, seat))}`).join(" · ");
    const verdict = winners
      ? this.pane?.result()
      : lines[0].proven
        ? this.#worth(lines[0])
        : chances();
    const hasLeft = this.#opened.length > 0 && this.#line !== this.#opened;
    return {
      corner: `${moves.length} of ${this.#line.length}`,
      status: this.isTrying
        ? `Find a better move for ${this.#sides[mover]}`
        : [this.#remark, verdict],
      notes: h("div.lines", {}, shown.map(row)),
      tools: [
        tool("back", "Previous", () => this.#goTo(moves.length - 1)),
        tool("next", "Next", () => this.#goTo(moves.length + 1)),
        this.isTrying && tool("hint", "Show me", () => this.move()),
        hasLeft && tool("undo", "The game", () => this.#goBackToTheGame()),
        tool("rules", "Open", () =>
          new OpenText(this.link, this.game, this.#now.position, (text) => this.open({ text }))
            .open()
            .then(() => this.render()),
        ),
        !winners && tool("robot", "Play on", () => this.attempt("play", () => this.#playOn())),
      ],
    };
  }

  get #sides() {
    return this.link.games.get(this.game)?.sides ?? [];
  }

  /** @param {Message} line */
  #worth({ proven, chance, plies }) {
    const { mover } = this.#now;
    if (!proven) return `${this.#sides[mover]} ${percent(chance)}`;
    const winner = this.#sides[chance ? mover : 1 - mover];
    return chance === 0.5
      ? "A draw"
      : `${winner} wins${plies ? ` in ${Math.ceil(plies / 2)}` : ""}`;
  }

  /** @param {Message[]} moves */
  #after(moves) {
    const { start: text, options } = this.#now;
    return this.link.ask("analyse", { game: this.game, text, options, moves, deepen: true });
  }

  /** @param {Message} analysis */
  async #show(analysis) {
    this.#now = analysis;
    this.#remark = "";
    await this.present(analysis.view, analysis.mover, analysis.winners);
  }

  /** @param {number} at */
  #goTo(at) {
    this.isTrying = false;
    this.attempt("play", async () =>
      this.#show(await this.#after(this.#line.slice(0, Math.max(0, at)))),
    );
  }

  #goBackToTheGame() {
    const parted = this.#line.findIndex(
      (move, at) => written([move]) !== written(this.#opened.slice(at, at + 1)),
    );
    this.#line = this.#opened;
    this.#goTo(Math.min(parted, this.#now.moves.length));
  }

  async #playOn() {
    const { position: start, options, mover } = this.#now;
    const levels = this.link.games.get(this.game)?.levels.map(capital) ?? [];
    const level = await showMessage(
      this.link,
      "Play on",
      h("p", {}, "How well shall the AI play?"),
      ...levels,
    );
    const seats = [0, 1].map((seat) =>
      seat === (this.#side ?? mover) ? "me" : `ai:${level.toLowerCase()}`,
    );
    if (level) go((await this.link.ask("create", { game: this.game, options, seats, start })).room);
  }
}
customElements.define("parlour-analysis", AnalysisBoard);
