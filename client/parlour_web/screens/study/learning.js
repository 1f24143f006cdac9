// One page on how far the player has come.

import { h } from "../../dom.js";
import { titleOf } from "../../games/catalogue.js";
import { Screen } from "../../screen.js";
import { page, section } from "../page.js";
import { timeChart } from "../results/chart.js";

export class LearningPage extends Screen {
  /** @type {Omit<Reply.Learning, "type">} */
  #learning = { ladders: {}, lines: [], plots: {} };

  load() {
    this.loadLatest(
      "page",
      () => this.link.ask("learning", {}),
      (found) => {
        this.#learning = found;
      },
    );
  }

  draw() {
    const { ladders, lines, plots } = this.#learning;
    const rungs = (/** @type {string} */ line) =>
      h(
        "ul.rungs",
        {},
        line.split("  ").map((rung) => h("li", { classes: { turn: rung.startsWith("●") } }, rung)),
      );
    return page(
      this.link,
      "Study",
      this.problem("page"),
      Object.entries(ladders).map(([game, line]) =>
        section(titleOf(this.link.games, game), rungs(line)),
      ),
      h(
        "div.stack",
        {},
        lines.map((line) => h("p.quiet.small", {}, line)),
      ),
      Object.entries(plots).map(([title, values]) => timeChart(title, values)),
    );
  }
}
customElements.define("parlour-learning", LearningPage);
