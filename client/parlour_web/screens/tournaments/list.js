// The server's tournaments, and the way to organise one.

import { button } from "../../widgets.js";
import { page, rows } from "../page.js";
import { Paged } from "../paged.js";
import { NewTournament } from "../rooms/game_form.js";
import { tournamentRow } from "./tables.js";

/** @extends {Paged<Reply.TournamentListing>} */
export class TournamentList extends Paged {
  #live = "";

  /** The lobby is pushed whenever a tournament comes, goes or changes. @param {Heard} message */
  hear(message) {
    if (message.type !== "lobby") return;
    const live = JSON.stringify(message.tournaments ?? []);
    if (!message.ref && live !== this.#live) this.load();
    this.#live = live;
  }

  /** @type {Paged<Reply.TournamentListing>["fetch"]} */
  async fetch(after) {
    const asked = this.link.ask("tournaments", { after });
    const [{ tournaments, next }] = await Promise.all([
      asked,
      this.link.ask("list", { changes: true }),
    ]);
    return [tournaments, next];
  }

  draw() {
    return page(
      this.link,
      "Events",
      button("Organise a tournament", () => new NewTournament(this.link).open(), "primary"),
      rows(this.rows?.map((row) => tournamentRow(this.link, row)) ?? []),
      this.footer("There have been none yet."),
    );
  }
}
customElements.define("parlour-tournaments", TournamentList);
