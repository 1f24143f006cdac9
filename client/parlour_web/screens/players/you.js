// The player's own sheet: their settings, and taking their name elsewhere.

import { h, isolated } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { phrase } from "../../phrases.js";
import { go, Sheet } from "../../screen.js";
import { button, choice } from "../../widgets.js";
import { qrCode, way, waysIn } from "../lobby/invitation.js";

export class You extends Sheet {
  /** @type {(Awaited<ReturnType<typeof waysIn>> & {code: string}) | undefined} */
  #carried;

  draw() {
    this.heading = isolated(this.link.name);
    return super.draw();
  }

  body() {
    const carried = this.#carried;
    if (carried) {
      return [
        qrCode(carried.rows),
        way("Scan it, or type this in place of a name", carried.code),
        way("In a terminal", `${carried.command} ${carried.code}`),
        h("p.quiet.small", {}, phrase("invite.carry")),
      ];
    }
    const setBell = (/** @type {string} */ value) => remember({ bell: value === "on" });
    const own = async () => new (await import("./own_name.js")).OwnName(this.link).open();
    const host = async () => new (await import("./hosting.js")).Hosting(this.link).open();
    return [
      choice(
        "A sound when it is your turn",
        [
          ["off", "Off"],
          ["on", "On"],
        ],
        recall().bell ? "on" : "off",
        setBell,
      ),
      button("My page", () => go(`/player/${encodeURIComponent(this.link.name)}`)),
      !recall().solo && button("My PIN, devices and name", own),
      !recall().solo && button("Take my name to another device", () => this.#carry()),
      this.problem("carry"),
      !recall().solo && button(this.link.isHost ? "The host's controls" : "I am the host", host),
      button("Switch player", () => this.link.signOut()),
    ];
  }

  #carry() {
    this.attempt("carry", async () => {
      const { code } = await this.link.ask("carry", {});
      this.#carried = { code, ...(await waysIn(this.link, `carry=${code}`)) };
    });
  }
}
customElements.define("parlour-you", You);
