// A table's chart, and its drill.

import { h } from "../dom.js";
import { titleOf } from "../games/catalogue.js";
import { Screen } from "../screen.js";
import { page, section } from "./page.js";
import { PracticeBoard } from "./practice_board.js";

/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("../link.js").Link} Link */

export class Chart extends Screen {
  /** @type {{columns: string[], rows: Record<string, string[]>, key: Message, edge: number} | undefined} */
  #chart;

  /** @param {Link} link @param {string} game @param {Message} options */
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
    const { columns, rows, key, edge } = this.#chart;
    const heads = ["Dealer", ...columns].map((text) => h("th", { scope: "col" }, text));
    const lines = Object.entries(rows).map(([name, plays]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, name.replace(" or more", "+").replace(" or less", "−")),
        plays.map((play) => h(`td.play-${play[0].toLowerCase()}`, {}, play)),
      ),
    );
    const letters = Object.entries(key)
      .map((entry) => entry.join(" "))
      .join(" · ");
    return page(
      this.link,
      "Study",
      section(
        titleOf(this.link.games, this.asked.game, this.asked.options),
        h(
          "p.small",
          {},
          `${letters}. Played so, the house keeps ${(100 * edge).toFixed(2)}% of each bet.`,
        ),
        h("table.strategy", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines)),
      ),
    );
  }
}
customElements.define("parlour-chart", Chart);

export class Drill extends PracticeBoard {
  /** @type {Message} */
  #now = {};
  #score = { right: 0, of: 0 };

  /** @param {Link} link @param {string} game @param {Message} options */
  constructor(link, game, options) {
    super(link, game, "Drill");
    this.options = options;
  }

  load() {
    if (!this.pane) this.move({});
  }

  /** @param {Message} move */
  async move({ action }) {
    await this.attempt("play", async () => {
      const { game, options } = this;
      this.#now = await this.link.ask("drill", { game, options, hand: this.#now.hand, action });
      if (action)
        this.#score = { right: this.#score.right + this.#now.right, of: this.#score.of + 1 };
      await this.present(this.#now.view, 0);
    });
    return true;
  }

  parts() {
    const { right, remark = "The hands that you get wrong come back more often." } = this.#now;
    return {
      corner: `${this.#score.right} of ${this.#score.of} right`,
      status: "What is the best play?",
      notes: h(right === false ? "p.problem" : "p.note", { role: "status" }, remark),
    };
  }
}
customElements.define("parlour-drill", Drill);
