// A lesson, step by step.

import { h } from "../../dom.js";
import { keepPlace, recallPlace } from "../../memory.js";
import { phrase } from "../../phrases.js";
import { button, tool } from "../../widgets.js";
import { PracticeBoard } from "./practice_board.js";

export class LessonBoard extends PracticeBoard {
  #now = /** @type {Reply.Lesson} */ ({});
  #task = "";

  load() {
    if (!this.pane) this.#go(recallPlace().step ?? 0);
  }

  /** Never true, so that a pane makes no second move of its own accord. @param {Fields} move */
  async move(move) {
    await this.#go(this.#now.step, move);
    return false;
  }

  parts() {
    const { step, steps, status, text, hint } = this.#now;
    const isLast = step + 1 === steps;
    const goOn = () => {
      if (!isLast) return this.#go(step + 1);
      keepPlace({});
      return this.back();
    };
    const show = () => {
      this.pane?.suggest(hint);
      this.render();
    };
    const isSolved = status === "solved";
    return {
      corner: `${step + 1} of ${steps}`,
      status: isSolved ? text : this.#task,
      notes: isSolved
        ? [
            isLast && h("p.note", {}, phrase("lesson.done")),
            button(isLast ? "Done" : "Next", goOn, "primary"),
          ]
        : status === "wrong" && h("p.problem", { role: "alert" }, text),
      tools: [
        step > 0 && tool("back", "Previous", () => this.#go(step - 1)),
        !isSolved && tool("hint", "Show me", show),
      ],
    };
  }

  /** @param {number} step @param {Fields} [move] */
  #go(step, move) {
    return this.attempt("play", async () => {
      this.#now = await this.link.ask("lesson", { game: this.game, step, move });
      const { view, mover, status, text } = this.#now;
      if (status === "going") this.#task = text;
      if (this.isConnected) keepPlace({ step });
      if (status !== "wrong") await this.present(view, mover, null, status === "solved");
    });
  }
}
customElements.define("parlour-lesson", LessonBoard);
