// The evening so far: its tournaments, its champions, and one table over all games.

import { h, isolated } from "../../dom.js";
import { button, icon } from "../../widgets.js";
import { page, section } from "../page.js";
import { NewTournament } from "../rooms/game_form.js";
import { drawTonight, tournamentRow, tournamentTitle } from "../tournaments/tables.js";
import { Paged } from "./records.js";

/** @extends {Paged<Reply.TournamentListing>} */
export class Tonight extends Paged {
  /** @type {Omit<Reply.Tonight, "type">} */
  #tonight = { players: [], champions: [] };

  #live = "";

  connectedCallback() {
    super.connectedCallback();
    this.hear({ type: "link" });
  }

  /** The lobby is pushed whenever a tournament or a game comes or goes. @param {Heard} message */
  hear(message) {
    if (message.type === "link" && this.link.status === "online")
      this.link.ask("list", {}).catch(() => {});
    if (message.type !== "lobby") return;
    const live = JSON.stringify([message.tournaments, message.rooms.map((room) => room.status)]);
    if (this.#live && live !== this.#live) this.load();
    this.#live = live;
  }

  /** @type {Paged<Reply.TournamentListing>["fetch"]} */
  async fetch(after) {
    this.#tonight = await this.link.ask("tonight", {});
    const { tournaments, next } = await this.link.ask("tournaments", { after });
    return [tournaments, next];
  }

  draw() {
    const { games, name } = this.link;
    const { players, champions } = this.#tonight;
    const champion = (/** @type {Reply.Champion} */ each) =>
      h(
        "a.champion",
        { key: each.id, href: `#/tournament/${each.id}` },
        icon("cup"),
        h("strong", {}, isolated(each.name)),
        h("span.small", {}, tournamentTitle(games, each)),
      );
    return page(
      this.link,
      "Tonight",
      button("Organise a tournament", () => new NewTournament(this.link).open(), "primary"),
      champions.length > 0 && section("Champions", champions.map(champion)),
      section(
        "The last twelve hours",
        players.length
          ? drawTonight(players, name)
          : h("p.quiet", {}, "No one has finished a game yet."),
      ),
      section(
        "Tournaments",
        Boolean(this.rows?.length) &&
          h(
            "ul.rows",
            {},
            this.rows?.map((row) => tournamentRow(games, row)),
          ),
        this.footer("There have been none yet."),
      ),
    );
  }
}
customElements.define("parlour-tonight", Tonight);
