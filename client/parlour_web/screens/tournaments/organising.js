// What a tournament's organiser, or a host, can do to it.

import { h, isolated } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { isSure, Sheet } from "../../screen.js";
import { button } from "../../widgets.js";
import { rows } from "../page.js";

export class Organising extends Sheet {
  heading = "Organise";

  /** @param {Link} link @param {number} number */
  constructor(link, number) {
    super(link);
    this.number = number;
  }

  body() {
    const { link, number: id } = this;
    const { can = [], extensions = [], players = [] } = link.followed.get(id) ?? {};
    /** @param {string} label @param {() => Promise<unknown>} work @param {string} [warning] */
    const step = (label, work, warning, kind = "") =>
      button(
        label,
        () =>
          this.attempt("step", async () => {
            if (warning && !(await isSure(link, label, warning))) return;
            await work();
            this.close();
          }),
        kind,
      );
    const entrants = players
      .filter(({ withdrawn }) => !withdrawn)
      .map(({ name }) => {
        const warning = phrase("tournament.ask.drop", { name: isolated(name) });
        const drop = step("Take out", () => link.ask("withdraw", { id, name }), warning, "plain");
        return h("li.row", { key: name }, h("span.row-words.clipped", {}, isolated(name)), drop);
      });
    return [
      this.problem("step"),
      can.includes("pause") && step("Pause it", () => link.ask("pause", { id })),
      h(
        "div.buttons",
        {},
        extensions.map(({ label, ...more }) =>
          step(label, () => link.ask("extend", { id, ...more })),
        ),
      ),
      h(
        "div.buttons",
        {},
        can.includes("finish") &&
          step("End it now", () => link.ask("finish", { id }), phrase("tournament.ask.finish")),
        step("Call it off", () => link.ask("cancel", { id }), phrase("tournament.ask.cancel")),
      ),
      rows(entrants),
    ];
  }
}
customElements.define("parlour-organising", Organising);
