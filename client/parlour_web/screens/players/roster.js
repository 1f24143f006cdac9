// For a host: everyone who has played, and what can be done about each.

import { h, isolated } from "../../dom.js";
import { Sheet, showMessage } from "../../screen.js";
import { button, counted, field } from "../../widgets.js";
import { rows, rowWords } from "../page.js";
import { moderate } from "./hosting.js";
import { changeName, seen } from "./own_name.js";

export class Roster extends Sheet {
  heading = "Everyone";
  /** @type {Omit<Reply.Roster, "type">} */
  #page = { players: [] };
  #search = "";

  load(after = 0) {
    const fetch = () => this.link.ask("roster", { search: this.#search, after });
    this.loadLatest("roster", fetch, ({ players, next }) => {
      this.#page = { players: after ? [...this.#page.players, ...players] : players, next };
    });
  }

  body() {
    const { players, next } = this.#page;
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => {
      this.#search = event.target.value;
      this.load();
    };
    const row = (/** @type {Reply.Member} */ { name, games, seen: date }) =>
      h(
        "li.row",
        { key: name },
        rowWords(isolated(name), `${counted(games, "game")} · ${seen(date)}`),
        button("Change", () => this.#change(name), "plain", { "aria-label": `Change ${name}` }),
      );
    return [
      field("Find a name", { type: "search", maxlength: 40, oninput }),
      this.problem("roster"),
      rows(players.map(row)),
      next ? button("Show more", () => this.load(next)) : null,
    ];
  }

  /** @param {string} name */
  async #change(name) {
    const choices = ["Mute", "Kick", "Ban", "Delete", "Merge", "Rename"];
    const action = (await showMessage(this.link, isolated(name), "", ...choices)).toLowerCase();
    const isDone = await this.attempt("roster", async () => {
      if (action === "rename" || action === "merge" || action === "delete")
        await changeName(this.link, action, name);
      if (action === "mute" || action === "kick" || action === "ban")
        await moderate(this.link, action, name);
      return true;
    });
    if (isDone) this.load();
  }
}
customElements.define("parlour-roster", Roster);
