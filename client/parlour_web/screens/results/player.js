// One player's page: their record, their titles, and their ratings over time.

import { h, isolated } from "../../dom.js";
import { tile, titleOf } from "../../games/catalogue.js";
import { recall } from "../../memory.js";
import { Screen } from "../../screen.js";
import { button, icon } from "../../widgets.js";
import { page, rows, rowWords, section } from "../page.js";
import { NewChallenge } from "../rooms/game_form.js";
import { timeChart } from "./chart.js";
import { COLUMNS } from "./standings.js";

export class PlayerPage extends Screen {
  /** @type {Reply.Player | undefined} */
  #player;

  /** @param {Link} link @param {string} name As in the address. */
  constructor(link, name) {
    super(link);
    this.name = new URLSearchParams(`name=${name}`).get("name")?.slice(0, 100) ?? "";
  }

  load() {
    this.loadLatest(
      "page",
      () => this.link.ask("player", { name: this.name }),
      (player) => {
        this.#player = player;
      },
    );
  }

  draw() {
    const { link } = this;
    if (!this.#player) return page(link, "Standings", this.problem("page"));
    const { name, records, ratings, titles, against_you: against } = this.#player;
    const games = Object.entries(records).map(([game, record]) => {
      const figures = COLUMNS.flatMap(([head, cell]) =>
        cell(record) ? `${head} ${cell(record)}` : [],
      );
      return h("li.row", {}, tile(game), rowWords(titleOf(link.games, game), figures.join(" · ")));
    });
    const challenge = () => new NewChallenge(link, name, false).open();
    return page(
      link,
      "Standings",
      section(
        isolated(name),
        against && h("p", {}, against),
        titles
          .slice(0, 20)
          .map((title) => h("p.champion", {}, icon("cup"), h("strong", {}, title))),
        rows(games) || h("p.quiet", {}, "No game has counted yet."),
        name !== link.name && !recall().solo && button("Challenge", challenge, "primary"),
      ),
      Object.entries(ratings).map(([game, values]) => timeChart(titleOf(link.games, game), values)),
    );
  }
}
customElements.define("parlour-player", PlayerPage);
