// The lobby's people, and its chat.

import { h, isolated } from "../../dom.js";
import { button } from "../../widgets.js";
import { chatLine } from "../chat_line.js";
import { section } from "../page.js";

const LINES_OF_CHAT = 20;

/** @param {Link} link @param {{online?: number, people?: Reply.Person[]}} lobby */
export function drawPeople(link, { online = 0, people = [] }) {
  const approach = (/** @type {Reply.Person} */ person) => async () =>
    new (await import("./person.js")).PersonSheet(link, person).open();
  const chips = people
    .filter((person) => person.name !== link.name)
    .map((person) => {
      const doing = link.ignoring.includes(person.name) ? "ignored" : person.doing;
      const label = [
        h("span.clipped", {}, isolated(person.name)),
        h("span.small", { classes: { turn: doing === "free", quiet: doing !== "free" } }, doing),
      ];
      return h("li", { key: person.name }, button(label, approach(person), "pill"));
    });
  const more = online > people.length && h("li.quiet", {}, `and ${online - people.length} more`);
  return chips.length > 0 && section("Here now", h("ul.people", {}, chips, more));
}

export class LobbyChat {
  /** @type {Reply.Said[]} */
  #lines = [];

  /** @param {import("../../screen.js").Screen} lobby */
  constructor(lobby) {
    this.lobby = lobby;
  }

  /** @param {Heard} message */
  hear(message) {
    if (message.type === "lobby" && message.ref) this.#lines = message.chat ?? [];
    if (message.type === "unsaid")
      this.#lines = this.#lines.filter(({ name }) => name !== message.name);
    if (message.type === "said") this.#lines = [...this.#lines, message].slice(-LINES_OF_CHAT);
  }

  draw() {
    const { lobby } = this;
    const lines = this.#lines
      .filter(({ name }) => !lobby.link.ignoring.includes(name))
      .map(({ id, name, text }) =>
        h("p.said", { key: id }, h("strong", {}, isolated(name)), `: ${isolated(text)}`),
      );
    return section(
      "Chat",
      h(
        "div.log.lobby-chat",
        { role: "log", "aria-label": "Chat", tabindex: 0 },
        h("div", {}, lines),
      ),
      chatLine(lobby, "lobby chat", (text) => lobby.link.ask("say", { text })),
    );
  }
}
