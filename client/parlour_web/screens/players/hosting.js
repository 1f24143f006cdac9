// What a host can do, and the code that makes one.

import { announce } from "../../alerts.js";
import { h, isolated } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { askForLine, isSure, Sheet, showMessage } from "../../screen.js";
import { button, field, form } from "../../widgets.js";

const LETTERS_IN_A_CODE = 8;

/** @typedef {Ask.Moderate["action"]} Action */

/** Asks first where it must. Gives whether it was done. @param {Link} link @param {Action} action @param {string} name */
export async function moderate(link, action, name) {
  if (action === "kick" && !(await isSure(link, "Kick", phrase("host.ask.kick")))) return false;
  const reach = action === "ban" ? await askAboutBan(link, name) : "whole";
  if (!reach) return false;
  await link.ask("moderate", { action, name, name_only: reach === "name" });
  announce(link, phrase(`host.done.${action}`, { name: isolated(name) }));
  return true;
}

/** @param {Link} link @param {string} name */
async function askAboutBan(link, name) {
  const { names } = await link.ask("sharing", { name });
  if (!names.length) return (await isSure(link, "Ban", phrase("host.ask.ban"))) && "whole";
  const others = names.slice(0, 5).map(isolated).join(", ") + (names.length > 5 ? " and more" : "");
  const text = phrase("host.ask.ban_shared", { name: isolated(name), others });
  const answer = await showMessage(link, "Ban?", h("p", {}, text), "Only the name", "Ban anyway");
  return answer && (answer === "Ban anyway" ? "whole" : "name");
}

/** @param {Link} link @param {string} room */
export async function closeRoom(link, room) {
  if (await isSure(link, "Close it", phrase("host.ask.close")))
    await link.ask("moderate", { action: "close", room });
}

export class Hosting extends Sheet {
  heading = "The host";
  /** @type {{muted: string[], banned: string[]}} */
  #held = { muted: [], banned: [] };

  load() {
    this.#run(async () => {});
  }

  body() {
    if (!this.link.isHost) {
      return form(
        ({ code }) => this.#run(() => this.#unlock(code)),
        h(
          "p",
          {},
          "A code makes you a host for twelve hours. In the host's terminal, press m. Or on the server's machine, run:",
        ),
        h("p.way", {}, h("code", {}, "parlour moderate code")),
        field("The code", {
          name: "code",
          maxlength: 32,
          autocapitalize: "characters",
          spellcheck: "false",
          placeholder: "XXXX-XXXX",
        }),
        this.problem("host"),
        h("button.button.primary", {}, "Become a host"),
      );
    }
    const { link } = this;
    const roster = async () => {
      await new (await import("./roster.js")).Roster(link).open();
      this.load();
    };
    const start = async (/** @type {string} */ name) => {
      await link.ask("season", { name });
      announce(link, phrase("season.started", { name: isolated(name) }));
    };
    const close = async () => {
      if (!(await isSure(link, "Close the season", phrase("season.ask.close")))) return;
      await link.ask("season", {});
      announce(link, phrase("season.closed"));
    };
    /** @param {Action} action @param {string} label @param {() => string} name */
    const act = (action, label, name) =>
      button(label, () => this.#run(() => moderate(this.link, action, name())));
    /** @param {Action} action @param {string} label @returns {(name: string) => Element} */
    const row = (action, label) => (name) =>
      h(
        "li.row",
        { key: label + name },
        h("span.row-words.clipped", {}, isolated(name)),
        act(action, label, () => name),
      );
    const rows = [
      ...this.#held.muted.map(row("unmute", "Unmute")),
      ...this.#held.banned.map(row("unban", "Unban")),
    ];
    return [
      h("p", {}, "You are the host. Tap a name in the lobby. To close a room, watch it."),
      button("Everyone who has played", roster),
      h(
        "div.buttons",
        {},
        button("Start a season", () =>
          askForLine(link, "A new season", phrase("season.ask.start"), "Its name", start),
        ),
        button("Close the season", () => this.#run(close)),
      ),
      this.problem("host"),
      rows.length ? h("ul.rows", {}, rows) : h("p.quiet", {}, "No one is muted or banned."),
      button("Stop being a host", () => this.#run(() => this.#stepDown())),
    ];
  }

  /** Anything longer may be the host's key, which must not cross a plain link. @param {string} code */
  async #unlock(code) {
    const { length } = code.replace(/[^\p{L}\p{N}]/gu, "");
    const notTheKey =
      length > LETTERS_IN_A_CODE + 2 ? " The host's key is never typed on a phone." : "";
    if (length !== LETTERS_IN_A_CODE) throw new Error(`A code has eight letters.${notTheKey}`);
    await this.link.ask("unlock", { code });
  }

  async #stepDown() {
    await this.link.ask("moderate", { action: "demote", name: this.link.name });
    announce(this.link, "You are no longer a host.");
    this.close();
  }

  /** @param {() => Promise<unknown>} work */
  #run(work) {
    this.attempt("host", async () => {
      await work();
      if (this.link.isHost) this.#held = await this.link.ask("restrictions", {});
    });
  }
}
customElements.define("parlour-hosting", Hosting);
