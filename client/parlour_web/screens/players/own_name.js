// A name's PIN and its devices; and renaming or deleting it, which a host can do to any.

import { announce } from "../../alerts.js";
import { h, isolated } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { askForLine, isSure, Sheet } from "../../screen.js";
import { button } from "../../widgets.js";
import { rows, rowWords } from "../page.js";
import { PIN_FIELD } from "./welcome.js";

/** @param {number | null | undefined} date */
export const seen = (date) =>
  date
    ? `seen ${new Date(1000 * date).toLocaleDateString([], { dateStyle: "medium" })}`
    : "not seen lately";

/** @param {Link} link */
export function setPin(link) {
  const send = async (/** @type {string} */ pin) => {
    await link.ask("pin", { pin });
    announce(link, phrase(pin ? "pin.set" : "pin.removed"));
  };
  return askForLine(
    link,
    "Your PIN",
    `${phrase("pin.ask")} Leave it empty to have none.`,
    "PIN",
    send,
    PIN_FIELD,
  );
}

/** Asks first where it must. @param {Link} link @param {"rename" | "merge" | "delete"} action @param {string} name */
export function changeName(link, action, name) {
  /** @param {string} [to] */
  const send = async (to) => {
    const parts = { name: isolated(name), to: isolated(to ?? "") };
    const verb = action === "merge" ? "Merge" : "Delete";
    if (action !== "rename" && !(await isSure(link, verb, phrase(`host.ask.${action}`, parts))))
      return;
    await link.ask("moderate", { action, name, to });
    announce(link, phrase(`host.done.${action}`, parts));
  };
  if (action === "delete") return send();
  return action === "rename"
    ? askForLine(link, `Rename ${isolated(name)}`, "", "The new name", send)
    : askForLine(link, `Merge ${isolated(name)}`, "", "The name that is to have their games", send);
}

export class OwnName extends Sheet {
  heading = "My name";
  /** @type {Omit<Reply.Devices, "type">} */
  #own = { devices: [] };

  load() {
    this.#run(() => {});
  }

  body() {
    const { link } = this;
    const devices = this.#own.devices.map(({ id, label, seen: date, current }) => {
      const signOut = async () =>
        (await isSure(link, "Sign out", "It will need your PIN, or to be let in.")) &&
        link.ask("sign_out", { id });
      const words = rowWords(label, current ? "this one" : seen(date));
      return h(
        "li.row",
        { key: id },
        words,
        button("Sign out", () => this.#run(signOut), "plain"),
      );
    });
    return [
      button(this.#own.has_pin ? "Change my PIN" : "Set a PIN", () =>
        setPin(link).then(() => this.load()),
      ),
      rows(devices),
      this.problem("name"),
      h(
        "div.buttons",
        {},
        button("Rename", () => changeName(link, "rename", link.name)),
        button("Delete", () => this.#run(() => changeName(link, "delete", link.name))),
      ),
    ];
  }

  /** @param {() => unknown} work */
  #run(work) {
    this.attempt("name", async () => {
      await work();
      this.#own = await this.link.ask("devices", {});
    });
  }
}
customElements.define("parlour-own-name", OwnName);
