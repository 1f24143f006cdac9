// Solving puzzles, one after another.

import { h } from "../../dom.js";
import { keepPlace, recallPlace } from "../../memory.js";
import { showMessage } from "../../screen.js";
import { tool } from "../../widgets.js";
import { PracticeBoard } from "./practice_board.js";

const GRADES = ["Easy", "Fair", "Hard", "Hardest"];

export class PuzzleBoard extends PracticeBoard {
  #now = /** @type {Reply.Puzzle} */ ({});
  /** @type {Fields[]} */
  #moves = [];
  isDaily = false;

  load() {
    const { id, moves = [] } = this.isDaily ? {} : recallPlace();
    if (!this.pane) this.#go(id, moves);
  }

  /** @param {Fields} move */
  async move(move) {
    await this.#go(this.#now.id, [...this.#moves, move]);
    return true;
  }

  parts() {
    const { id, left, status, hint, solved, next, task, view, daily, company } = this.#now;
    const suggest = () => {
      this.pane?.suggest(hint);
      this.render();
    };
    const remark = this.pane?.withNames(this.#now.remark ?? "", { played: view.last });
    return {
      corner: daily ?? `No. ${id} · ${solved} solved`,
      status: task,
      notes: h(
        status === "wrong" ? "p.problem" : "p.note",
        { role: "status" },
        remark,
        company && ` ${company}`,
      ),
      tools: [
        tool("undo", "Again", () => this.#go(id, [])),
        hint && tool("hint", "Hint", suggest),
        !daily && tool("cup", "Grade", () => this.#chooseGrade()),
        tool("next", daily ? "More" : left ? "Skip" : "Next", () => this.#go(next, [])),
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

  /** @param {number | undefined} id @param {Fields[]} moves */
  #go(id, moves) {
    return this.attempt("play", async () => {
      this.#now = await this.link.ask("puzzle", {
        game: this.game,
        id,
        moves,
        daily: this.isDaily && !id,
      });
      this.heading = this.#now.daily ? "Today" : "Puzzle";
      const { view, mover, status } = this.#now;
      if (status !== "wrong") this.#moves = moves;
      if (this.isConnected) keepPlace({ id: this.#now.id, moves: this.#moves });
      await this.present(view, mover, status === "solved" ? [mover] : undefined);
    });
  }
}
customElements.define("parlour-puzzles", PuzzleBoard);
