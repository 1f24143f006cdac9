// The player's finished games.

import { h } from "../../dom.js";
import { playersOf, tile, titleOf } from "../../games/catalogue.js";
import { phrase } from "../../phrases.js";
import { button, capital } from "../../widgets.js";
import { page, rows } from "../page.js";
import { Paged } from "../paged.js";
import { downloadGames } from "./downloads.js";

/** @extends {Paged<Reply.Played>} */
export class History extends Paged {
  /** @type {Paged<Reply.Played>["fetch"]} */
  async fetch(after) {
    const { games, next } = await this.link.ask("history", { after });
    return [games, next];
  }

  draw() {
    const list = rows(this.rows?.map((game) => this.#row(game)) ?? []);
    const save =
      list && button("Download all", () => this.attempt("save", () => downloadGames(this.link)));
    return page(
      this.link,
      "History",
      list,
      this.footer(phrase("history.none")),
      save,
      this.problem("save"),
    );
  }

  /** @param {Reply.Played} game */
  #row(game) {
    const { games } = this.link;
    const when = new Date(1000 * game.ended).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const ending = h("strong.ending", { classes: { good: game.gain > 0 } }, capital(game.ending));
    return h(
      "li",
      { key: game.id },
      h(
        "a.row",
        { href: `#/replay/${game.id}` },
        tile(game.game),
        h(
          "span.row-words",
          {},
          h("strong.clipped", {}, titleOf(games, game.game, game.options)),
          h("span.quiet.small.clipped", {}, playersOf(games, game)),
          h("span.quiet.small.clipped", {}, when),
          game.stake !== null && ending,
        ),
        game.stake === null && ending,
      ),
    );
  }
}
customElements.define("parlour-history", History);
