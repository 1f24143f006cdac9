// A room's log and its chat, with a line to talk in.

import { h } from "../../dom.js";
import { Sheet } from "../../screen.js";
import { field, form } from "../../widgets.js";
import { here } from "./actions.js";

export class ChatSheet extends Sheet {
  /** @param {Link} link @param {import("./event_log.js").EventLog} events */
  constructor(link, events) {
    super(link);
    this.events = events;
    this.heading = "Chat";
  }

  body() {
    const line = field("Say something", {
      name: "text",
      maxlength: 500,
      autofocus: true,
      enterkeyhint: "send",
    });
    return [
      this.events.pane.scene.isMyTurn && h("p.turn", {}, "It is your turn."),
      this.events.drawLog(),
      form(
        ({ text }, sent) => text.trim() && this.attempt("say", () => this.#say(text, sent)),
        h("div.inline", {}, line, h("button.button.primary", {}, "Send")),
        this.problem("say"),
      ),
    ];
  }

  /** @param {string} text @param {HTMLFormElement} sent */
  async #say(text, sent) {
    await this.link.ask("chat", { ...here(this.link), text });
    sent.reset();
  }
}
customElements.define("parlour-chat", ChatSheet);
