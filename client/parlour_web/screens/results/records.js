// Two lists: the player's finished games, and the server's standings.

import { h, isolated } from "../../dom.js";
import { playersOf, tile, titleOf } from "../../games/catalogue.js";
import { phrase } from "../../phrases.js";
import { go, Screen } from "../../screen.js";
import { button, capital, choice, standingsTable } from "../../widgets.js";
import { page } from "../page.js";
import { downloadGames } from "./downloads.js";

/** A list that comes a page at a time. @template Row */
export class Paged extends Screen {
  /** @type {Row[] | null} */
  rows = null;
  /** @type {number | null | undefined} */
  #next;

  /** @param {number | undefined} _after @returns {Promise<[Row[], number | null | undefined]>} */
  async fetch(_after) {
    return [[], undefined];
  }

  /** @param {number} [after] */
  load(after) {
    this.attempt("list", async () => {
      const [rows, next] = await this.fetch(after);
      this.rows = after ? [...(this.rows ?? []), ...rows] : rows;
      this.#next = next;
    });
  }

  /** @param {string} none */
  footer(none) {
    return [
      this.rows?.length === 0 && h("p.empty", {}, none),
      this.#next ? button("Show more", () => this.load(this.#next ?? 0)) : null,
      this.problem("list"),
    ];
  }
}

/** @extends {Paged<Reply.Played>} */
export class History extends Paged {
  /** @type {Paged<Reply.Played>["fetch"]} */
  async fetch(after) {
    const { games, next } = await this.link.ask("history", { after });
    return [games, next];
  }

  draw() {
    const none = phrase("history.none");
    const rows = this.rows?.length
      ? h(
          "ul.rows",
          {},
          this.rows.map((game) => this.#row(game)),
        )
      : null;
    const save = () => this.attempt("save", () => downloadGames(this.link));
    const more = h(
      "div.buttons",
      {},
      button("Study", () => go("/study")),
      rows && button("Download all", save),
    );
    return page(this.link, "History", more, this.problem("save"), rows, this.footer(none));
  }

  /** @param {Reply.Played} game */
  #row(game) {
    const { games } = this.link;
    const when = new Date(1000 * game.ended).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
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
          h("strong.clipped", {}, titleOf(games, game.game)),
          h("span.quiet.small.clipped", {}, playersOf(games, game)),
          h("span.quiet.small.clipped", {}, when),
        ),
        h("strong.ending", { classes: { good: game.gain > 0 } }, capital(game.ending)),
      ),
    );
  }
}
customElements.define("parlour-history", History);

/** @extends {Paged<Reply.Standing>} */
export class Standings extends Paged {
  #game = "";

  /** @type {Paged<Reply.Standing>["fetch"]} */
  async fetch(after) {
    this.#game ||= [...this.link.games.keys()][0];
    const { players, next } = await this.link.ask("standings", { game: this.#game, after });
    return [players, next];
  }

  draw() {
    /** @type {[string, string][]} */
    const games = [...this.link.games.values()].map((about) => [about.name, about.title]);
    const choose = (/** @type {string} */ game) => {
      this.#game = game;
      this.load();
    };
    return page(
      this.link,
      "Standings",
      h("div.wrapping", {}, choice("Game", games, this.#game, choose)),
      this.rows?.length ? this.#table(this.rows) : null,
      this.footer(phrase("standings.none")),
    );
  }

  /** @param {Reply.Standing[]} players */
  #table(players) {
    const kind = this.link.games.get(this.#game)?.kind;
    /** @type {[string, (row: Reply.Standing) => Child][]} */
    const columns = [
      ["Won", (row) => row.wins],
      ["Lost", (row) => row.losses],
    ];
    if (kind === "board")
      columns.push(["Drawn", (row) => row.draws], ["Rating", (row) => row.rating ?? ""]);
    if (kind === "table")
      columns.push(["Best", (row) => (row.best == null ? "" : `${row.best.toFixed(2)}×`)]);
    const rows = players.map((row, index) => ({
      place: index + 1,
      label: isolated(row.name),
      cells: columns.map(([, cell]) => cell(row)),
      isMine: row.name === this.link.name,
    }));
    return standingsTable(["Player", ...columns.map(([title]) => title)], rows);
  }
}
customElements.define("parlour-standings", Standings);
