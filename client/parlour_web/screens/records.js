// Two lists: the player's finished games, and the server's standings.

import { h, isolated } from "../dom.js";
import { moneyOf, playersOf, tile, titleOf } from "../games/catalogue.js";
import { go, Screen } from "../screen.js";
import { button, choice, standingsTable } from "../widgets.js";
import { downloadGames } from "./game_files.js";
import { page } from "./page.js";

/** @typedef {import("../types.js").Message} Message */

/** A list that comes a page at a time. */
export class Paged extends Screen {
  /** @type {Message[] | null} */
  rows = null;
  /** @type {number | undefined} */
  #next;

  /** @param {number | undefined} _after @returns {Promise<[Message[], number | undefined]>} */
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
      this.#next ? button("Show more", () => this.load(this.#next)) : null,
      this.problem("list"),
    ];
  }
}

export class History extends Paged {
  /** @type {Paged["fetch"]} */
  async fetch(after) {
    const { games, next } = await this.link.ask("history", { after });
    return [games, next];
  }

  draw() {
    const none = "None yet. A game appears here when it ends, and a table when you leave it.";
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

  /** @param {any} game */
  #row(game) {
    const { games } = this.link;
    const when = new Date(1000 * game.ended).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    let ending = game.winners.includes(game.you) ? "Won" : game.reason === "draw" ? "Drew" : "Lost";
    const isGood = game.balance === null ? ending === "Won" : game.balance > game.stake;
    if (game.balance !== null) ending = moneyOf(game.game, game.balance);
    else if (game.winners.length && game.seats[0]?.name === game.seats[1]?.name) {
      ending = `${games.get(game.game)?.sides[game.winners[0]]} won`;
    }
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
        h("strong.ending", { classes: { good: isGood } }, ending),
      ),
    );
  }
}
customElements.define("parlour-history", History);

export class Standings extends Paged {
  #game = "";

  /** @type {Paged["fetch"]} */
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
      this.footer("No one has a result that counts in this game yet."),
    );
  }

  /** @param {Message[]} players */
  #table(players) {
    const kind = this.link.games.get(this.#game)?.kind;
    /** @type {[string, (row: Message) => string][]} */
    const columns = [
      ["Won", (row) => row.wins],
      ["Lost", (row) => row.losses],
    ];
    if (kind === "board")
      columns.push(["Drawn", (row) => row.draws], ["Rating", (row) => row.rating ?? ""]);
    if (kind === "table")
      columns.push(["Best", (row) => (row.best === undefined ? "" : `${row.best.toFixed(2)}×`)]);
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
