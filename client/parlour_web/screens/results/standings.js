// The server's standings: over all games or for one, in any period.

import { h, isolated } from "../../dom.js";
import { keepPlace, recallPlace } from "../../memory.js";
import { phrase } from "../../phrases.js";
import { askForLine, go } from "../../screen.js";
import { button, download, icon, select, standingsTable } from "../../widgets.js";
import { page } from "../page.js";
import { Paged } from "../paged.js";
import { tournamentTitle } from "../tournaments/tables.js";

/** @type {[string, (row: Reply.Standing) => string | number | null | undefined][]} */
export const COLUMNS = [
  ["Points", (row) => row.points],
  ["W–D–L", (row) => `${row.wins}–${row.draws}–${row.losses}`],
  ["Titles", (row) => row.titles],
  ["Rating", (row) => row.rating],
  ["Best", (row) => row.best && `${row.best.toFixed(2)}×`],
];

/** @extends {Paged<Reply.Standing>} */
export class Standings extends Paged {
  /** A period is a word, or a season's number. @type {{game?: string, period?: string}} */
  #chosen = recallPlace();
  /** @type {Omit<Reply.Standings, "type">} */
  #about = { players: [] };

  /** @type {Paged<Reply.Standing>["fetch"]} */
  async fetch(after) {
    if (!this.#chosen.period) {
      const { seasons } = await this.link.ask("standings", { period: "tonight" });
      this.#chosen.period ??= String(seasons?.find(({ ended }) => !ended)?.id ?? "tonight");
    }
    this.#about = await this.link.ask("standings", { ...this.#request, after });
    return [this.#about.players, this.#about.next];
  }

  draw() {
    const { link } = this;
    const { seasons = [], champions = [], caption } = this.#about;
    const games = [...link.games.values()].map(({ name, title }) => [name, title]);
    const periods = ["tonight", "week", "all"].map((word) => [word, phrase(`period.${word}`)]);
    const champion = (/** @type {Reply.Champion} */ each) =>
      h(
        "a.champion",
        { key: each.id, href: `#/tournament/${each.id}` },
        icon("cup"),
        h("strong", {}, isolated(each.name)),
        h("span.small", {}, tournamentTitle(link.games, each)),
      );
    const save = async () => {
      const { lines = [] } = await link.ask("standings", { ...this.#request, csv: true });
      download("standings.csv", "text/csv", `${lines.join("\r\n")}\r\n`);
    };
    const open = async (/** @type {string} */ name) =>
      go(`/player/${encodeURIComponent((await link.ask("player", { name })).name)}`);
    return page(
      link,
      "Standings",
      h(
        "div.pairs",
        {},
        select("Game", [["", "All games"], ...games], this.#chosen.game ?? "", (game) =>
          this.#choose({ game }),
        ),
        select(
          "Period",
          [...periods, ...seasons.map(({ id, name }) => [String(id), name])],
          this.#chosen.period ?? "tonight",
          (period) => this.#choose({ period }),
        ),
      ),
      this.rows && [caption && h("p.note", {}, caption), champions.slice(0, 2).map(champion)],
      this.rows?.length ? this.#table(this.rows) : null,
      this.footer(phrase("standings.none")),
      h(
        "div.buttons",
        {},
        button(
          "Find a player",
          () => askForLine(link, "Find a player", "", "Their name", open),
          "plain",
        ),
        Boolean(this.rows?.length) &&
          button("Save as CSV", () => this.attempt("list", save), "plain"),
      ),
    );
  }

  /** @returns {FieldsOf<"standings">} */
  get #request() {
    const { game, period } = this.#chosen;
    const word = period === "tonight" || period === "week" ? period : undefined;
    return { game: game || undefined, period: word, season: Number(period) || undefined };
  }

  /** @param {{game?: string, period?: string}} change */
  #choose(change) {
    keepPlace(Object.assign(this.#chosen, change));
    this.rows = null;
    this.render();
    this.load();
  }

  /** @param {Reply.Standing[]} players */
  #table(players) {
    const columns = COLUMNS.filter(([, cell]) => players.some((row) => cell(row) != null));
    const rows = players.map((row, index) => ({
      place: index + 1,
      label: h("a.link", { href: `#/player/${encodeURIComponent(row.name)}` }, isolated(row.name)),
      cells: columns.map(([, cell]) => cell(row)),
      isMine: row.name === this.link.name,
    }));
    return standingsTable(["Player", ...columns.map(([title]) => title)], rows);
  }
}
customElements.define("parlour-standings", Standings);
