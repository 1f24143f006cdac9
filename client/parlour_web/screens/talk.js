// A room's log and its chat, with a line to talk in.

import { h } from "../dom.js";
import { Sheet } from "../screen.js";
import { field, form } from "../widgets.js";

export class Talk extends Sheet {
  /** @param {import("../link.js").Link} link @param {import("./stage.js").Stage} stage */
  constructor(link, stage) {
    super(link);
    this.stage = stage;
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
      this.stage.pane.scene.isMyTurn && h("p.turn", {}, "It is your turn."),
      this.stage.drawLog(),
      form(
        ({ text }, sent) => text.trim() && this.attempt("say", () => this.#say(text, sent)),
        h("div.inline", {}, line, h("button.button.primary", {}, "Send")),
        this.problem("say"),
      ),
    ];
  }

  /** @param {string} text @param {HTMLFormElement} sent */
  async #say(text, sent) {
    await this.link.ask("chat", { room: this.link.state?.room, text });
    sent.reset();
  }
}
customElements.define("parlour-talk", Talk);
