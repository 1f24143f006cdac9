// Solving puzzles, one after another.

import { h } from "../dom.js";
import { showMessage } from "../screen.js";
import { counted, tool } from "../widgets.js";
import { PracticeBoard } from "./practice_board.js";

/** @typedef {import("../types.js").Message} Message */

const GRADES = ["Easy", "Fair", "Hard", "Hardest"];

export class PuzzleBoard extends PracticeBoard {
  /** @type {Message} */
  #now = {};
  /** @type {Message[]} */
  #moves = [];

  load() {
    if (!this.pane) this.#go(undefined, []);
  }

  /** @param {Message} move */
  async move(move) {
    await this.#go(this.#now.id, [...this.#moves, move]);
    return true;
  }

  parts() {
    const { id, mover, left, status, hint, solved, total, next } = this.#now;
    const side = this.link.games.get(this.game)?.sides[mover];
    const suggest = () => {
      this.pane?.suggest(hint);
      this.render();
    };
    const remark = {
      going: this.#moves.length ? "Yes. Now go on." : "Only one first move wins.",
      wrong: `That does not force a win in ${counted(left, "move")}. Try another.`,
      solved: `That is ${solved} of ${total}.`,
    }[/** @type {string} */ (status)];
    return {
      corner: `No. ${id} · ${solved} solved`,
      status: left ? `${side} to play and win in ${left}` : "Solved!",
      notes: h(status === "wrong" ? "p.problem" : "p.note", { role: "status" }, remark),
      tools: [
        tool("undo", "Again", () => this.#go(id, [])),
        hint && tool("hint", "Hint", suggest),
        tool("cup", "Grade", () => this.#chooseGrade()),
        tool("next", left ? "Skip" : "Next", () => this.#go(next, [])),
      ],
    };
  }

  async #chooseGrade() {
    const grade = await showMessage(
      this.link,
      "Grade",
      h("p", {}, "The harder ones are deeper."),
      ...GRADES,
    );
    if (grade)
      this.#go(Math.floor((GRADES.indexOf(grade) * this.#now.total) / GRADES.length) + 1, []);
  }

  /** @param {number | undefined} id @param {Message[]} moves */
  #go(id, moves) {
    return this.attempt("play", async () => {
      this.#now = await this.link.ask("puzzle", { game: this.game, id, moves });
      const { view, mover, status } = this.#now;
      if (status !== "wrong") this.#moves = moves;
      await this.present(view, mover, status === "solved" ? [mover] : undefined);
    });
  }
}
customElements.define("parlour-puzzles", PuzzleBoard);
