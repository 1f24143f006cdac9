// A table's chart, and its drill.

import { h } from "../../dom.js";
import { titleOf } from "../../games/catalogue.js";
import { phrase } from "../../phrases.js";
import { Screen } from "../../screen.js";
import { page, section } from "../page.js";
import { PracticeBoard } from "./practice_board.js";

export class Chart extends Screen {
  /** @type {Reply.Chart | undefined} */
  #chart;

  /** @param {Link} link @param {string} game @param {Fields} options */
  constructor(link, game, options) {
    super(link);
    this.asked = { game, options };
  }

  load() {
    this.attempt("chart", async () => {
      this.#chart = await this.link.ask("chart", this.asked);
    });
  }

  draw() {
    if (!this.#chart) return page(this.link, "Study", this.problem("chart"));
    const { columns, rows, caption } = this.#chart;
    const heads = ["Dealer", ...columns].map((text) => h("th", { scope: "col" }, text));
    const lines = Object.entries(rows).map(([name, plays]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, name.replace(" or more", "+").replace(" or less", "−")),
        plays.map((play) => h(`td.play-${play[0].toLowerCase()}`, {}, play)),
      ),
    );
    return page(
      this.link,
      "Study",
      section(
        titleOf(this.link.games, this.asked.game, this.asked.options),
        h("p.small", {}, caption),
        h("table.strategy", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines)),
      ),
    );
  }
}
customElements.define("parlour-chart", Chart);

export class Drill extends PracticeBoard {
  #now = /** @type {Reply.Drill} */ ({});
  #score = { right: 0, of: 0 };

  /** @param {Link} link @param {string} game @param {Fields} options */
  constructor(link, game, options) {
    super(link, game, "Drill");
    this.options = options;
  }

  load() {
    if (!this.pane) this.move({});
  }

  /** @param {{action?: string}} move */
  async move({ action }) {
    await this.attempt("play", async () => {
      const { game, options } = this;
      this.#now = await this.link.ask("drill", { game, options, hand: this.#now.hand, action });
      if (action)
        this.#score = {
          right: this.#score.right + Number(this.#now.right),
          of: this.#score.of + 1,
        };
      await this.present(this.#now.view, 0);
    });
    return true;
  }

  parts() {
    const { right, remark = phrase("drill.first") } = this.#now;
    return {
      corner: phrase("drill.score", this.#score),
      status: phrase("drill.ask"),
      notes: h(right === false ? "p.problem" : "p.note", { role: "status" }, remark),
    };
  }
}
customElements.define("parlour-drill", Drill);
