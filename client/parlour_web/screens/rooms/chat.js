// A room's log and its chat, with a line to talk in.

import { h } from "../../dom.js";
import { Sheet } from "../../screen.js";
import { chatLine } from "../chat_line.js";
import { here } from "./actions.js";

export class ChatSheet extends Sheet {
  /** @param {Link} link @param {import("./event_log.js").EventLog} events */
  constructor(link, events) {
    super(link);
    this.events = events;
    this.heading = "Chat";
  }

  body() {
    return [
      this.events.pane.scene.isMyTurn && h("p.turn", {}, "It is your turn."),
      this.events.drawLog(),
      chatLine(
        this,
        "room chat",
        (text) => this.link.ask("chat", { ...here(this.link), text }),
        true,
      ),
    ];
  }
}
customElements.define("parlour-chat", ChatSheet);
