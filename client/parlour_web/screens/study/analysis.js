// The analysis board. Each step asks the server, which has the rules.

import { h } from "../../dom.js";
import { keepPlace, recallPlace } from "../../memory.js";
import { phrase } from "../../phrases.js";
import { go } from "../../screen.js";
import { tool } from "../../widgets.js";
import { ai, askForLevel } from "../rooms/actions.js";
import { OpenText } from "./open_text.js";
import { PracticeBoard } from "./practice_board.js";

const MOVES_OF_A_LINE = 6;

/** @param {Fields[]} moves */
const written = (moves) => moves.map((move) => Object.values(move).join("")).join(" ");

export class AnalysisBoard extends PracticeBoard {
  #now = /** @type {Reply.Analysis} */ ({});
  /** With the moves that have been stepped back over. @type {Fields[]} */
  #line = [];
  /** The game as it was opened. @type {Fields[]} */
  #opened = [];
  #remark = "";
  /** The player's side, in a game whose move they are trying again. @type {number | undefined} */
  #side;

  /** @param {Link} link @param {string} game @param {{options?: Fields, id?: number, at?: number, isTrying?: boolean}} opening */
  constructor(link, game, opening) {
    super(link, game, "Analysis");
    this.opening = opening;
    this.isTrying = Boolean(opening.isTrying);
  }

  load() {
    const { options, id } = this.opening;
    const open = async () => {
      if (this.isTrying && id) this.opening.at ??= await this.#keyMoment(id);
      await this.open({ options, id }, this.opening.at);
    };
    const { request, line, opened } = recallPlace();
    const resume = async () => {
      [this.#line, this.#opened] = [line, written(line) === written(opened) ? line : opened];
      await this.#show(await this.link.ask("analyse", { ...request, deepen: true }));
    };
    if (!this.pane) this.attempt("play", request ? resume : open);
  }

  /** @param {Heard} message */
  hear(message) {
    const isDeeper = message.type === "analysis" && !message.ref;
    if (isDeeper && written(message.moves) === written(this.#now.moves ?? [])) this.#now = message;
  }

  /** @param {{options?: Fields, id?: number, text?: string}} what @param {number} [at] */
  async open(what, at) {
    this.#now = await this.link.ask("analyse", { ...what, game: this.game, deepen: true });
    this.#line = this.#opened = this.#now.moves;
    await this.#show(at === undefined ? this.#now : await this.#after(this.#line.slice(0, at)));
    this.isTrying &&= what.id !== undefined;
    this.#side = this.isTrying ? this.#now.mover : undefined;
  }

  /** @param {Fields} [move] In a retry, none stands for the review's own. */
  async move(move) {
    await this.attempt("play", async () => {
      const { id = 0, at = 0 } = this.opening;
      const tried = this.isTrying
        ? await this.link.ask("retry", { id, at, move })
        : { move, good: true, remark: "" };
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
    if (this.pane) this.pane.marks = shown.slice(0, 1).map((line) => [line.moves[0], "!"]);
    const row = (/** @type {Reply.Line} */ line) =>
      h(
        "button.line",
        { type: "button", onclick: () => this.move(line.moves[0]) },
        h("strong", {}, line.worth),
        h("span.clipped", {}, written(line.moves.slice(0, MOVES_OF_A_LINE))),
      );
    const verdict = this.#now.verdict ?? this.pane?.result();
    const hasLeft = this.#opened.length > 0 && this.#line !== this.#opened;
    return {
      corner: `${moves.length} of ${this.#line.length}`,
      status: this.isTrying
        ? phrase("analysis.find_better", { side: this.#sides[mover] })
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

  /** @param {number} id */
  async #keyMoment(id) {
    this.heading = "Looking for it…";
    const { mistake, verdict } = await this.link.ask("review", { id }).finally(() => {
      this.heading = "The key moment";
    });
    if (!mistake) throw new Error(verdict);
    return mistake.at;
  }

  get #sides() {
    return this.link.games.get(this.game)?.sides ?? [];
  }

  /** @param {Fields[]} moves */
  #after(moves) {
    const { start: text, options } = this.#now;
    return this.link.ask("analyse", { game: this.game, text, options, moves, deepen: true });
  }

  /** @param {Reply.Analysis} analysis */
  async #show(analysis) {
    this.#now = analysis;
    this.#remark = "";
    const { start: text, options, moves } = analysis;
    const request = { game: this.game, text, options, moves };
    if (this.isConnected && !this.opening.id)
      keepPlace({ request, line: this.#line, opened: this.#opened });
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
    const level = await askForLevel(this.link, this.game, "Play on");
    const seats = [0, 1].map((seat) => (seat === (this.#side ?? mover) ? "me" : ai(level)));
    if (level) go((await this.link.ask("create", { game: this.game, options, seats, start })).room);
  }
}
customElements.define("parlour-analysis", AnalysisBoard);
