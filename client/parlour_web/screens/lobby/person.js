// What one can do about another person.

import { h, isolated } from "../../dom.js";
import { titleOf } from "../../games/catalogue.js";
import { phrase } from "../../phrases.js";
import { go, Sheet } from "../../screen.js";
import { button, capital } from "../../widgets.js";
import { moderate } from "../players/hosting.js";
import { NewChallenge } from "../rooms/game_form.js";

export class PersonSheet extends Sheet {
  #isMuted = false;

  /** @param {Link} link @param {Reply.Person} person */
  constructor(link, person) {
    super(link);
    this.person = person;
    this.heading = isolated(person.name);
  }

  load() {
    if (!this.link.isHost) return;
    this.attempt("person", async () => {
      this.#isMuted = (await this.link.ask("restrictions", {})).muted.includes(this.person.name);
    });
  }

  body() {
    const { link } = this;
    const { name, doing, game, room, host } = this.person;
    const isIgnored = link.ignoring.includes(name);
    /** @param {string} label @param {() => Promise<unknown>} work It closes the sheet, unless it gives nothing. */
    const offer = (label, work) =>
      button(label, () => this.attempt("person", async () => (await work()) && this.close()));
    const challenge = async () => (await new NewChallenge(link, name).open()) && this.close();
    const watch = async () => go((await link.ask("join", { room: room ?? "", watch: true })).room);
    /** @type {Ask.Moderate["action"][]} */
    const actions = [this.#isMuted ? "unmute" : "mute", "kick", "ban"];
    const what = game && `${doing === "waiting" ? " for" : ""} ${titleOf(link.games, game)}`;
    return [
      h("p.quiet", {}, capital(doing), what, host && " · the host"),
      button("Challenge", challenge, "primary"),
      room && offer("Watch", watch),
      button("Their page", () => go(`/player/${encodeURIComponent(name)}`)),
      offer(phrase(isIgnored ? "person.unignore" : "person.ignore"), () =>
        link.ask("ignore", { name, on: !isIgnored }),
      ),
      link.isHost &&
        !host &&
        h(
          "div.buttons",
          {},
          actions.map((action) => offer(capital(action), () => moderate(link, action, name))),
        ),
      this.problem("person"),
    ];
  }
}
customElements.define("parlour-person", PersonSheet);
