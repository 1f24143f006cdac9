// Bringing a friend here, and taking one's own name elsewhere.

import { h, isolated } from "../dom.js";
import { recall, remember } from "../memory.js";
import { Sheet } from "../screen.js";
import { button, choice } from "../widgets.js";

/** @typedef {import("../link.js").Link} Link */

/** The ways to the server, with a link that another device can open. @param {Link} link @param {string} hash */
export async function waysIn(link, hash) {
  const { commands, links, ssh, screen } = await link.ask("invitation");
  const isLoopback = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const url = `${(isLoopback && links[0]) || location.origin}${hash && `/#${hash}`}`;
  const { rows } = await link.ask("qr", { text: url });
  const isReachable = !isLoopback || links.length > 0;
  return {
    url,
    rows,
    isReachable,
    command: commands[0],
    ssh: ssh[0],
    screen: hash ? undefined : url + screen,
  };
}

/** @param {string[]} rows */
export function qrCode(rows) {
  const dark = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(
      (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`,
    ),
  );
  const box = `0 0 ${rows.length} ${rows.length}`;
  return h(
    "svg.qr",
    { viewBox: box, role: "img", "aria-label": "QR code" },
    h("path", { d: dark.join("") }),
  );
}

/** @param {string} label @param {string | undefined} text */
const way = (label, text) =>
  text && h("p.way", {}, h("span.quiet.small", {}, label), h("code", {}, text));

export class Invitation extends Sheet {
  /** @type {Awaited<ReturnType<typeof waysIn>> | undefined} */
  #ways;

  /** @param {Link} link @param {string} room */
  constructor(link, room) {
    super(link);
    this.room = room;
    this.heading = room ? `Invite to room ${room}` : "Invite someone";
  }

  load() {
    this.attempt("ways", async () => {
      this.#ways = await waysIn(this.link, this.room);
    });
  }

  body() {
    const ways = this.#ways;
    if (!ways) return this.problem("ways");
    return [
      qrCode(ways.rows),
      way("On a phone, scan the code or open", ways.url),
      way("In a terminal, with Parlour installed", `${ways.command} ${this.room}`.trim()),
      way("In a terminal, with nothing installed", ways.ssh),
      way("For a TV, the big screen", ways.screen),
    ];
  }
}
customElements.define("parlour-invitation", Invitation);

export class You extends Sheet {
  /** @type {(Awaited<ReturnType<typeof waysIn>> & {code: string}) | undefined} */
  #carried;

  /** @param {Link} link */
  constructor(link) {
    super(link);
    this.heading = isolated(link.name);
  }

  body() {
    const carried = this.#carried;
    if (carried) {
      return [
        qrCode(carried.rows),
        way("Scan it, or type this in place of a name", carried.code),
        way("In a terminal", `${carried.command} ${carried.code}`),
        h("p.quiet.small", {}, "It works once, for ten minutes. Whoever uses it plays as you."),
      ];
    }
    const setBell = (/** @type {string} */ value) => remember({ bell: value === "on" });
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
      !recall().solo && button("Take my name to another device", () => this.#carry()),
      this.problem("carry"),
      !recall().solo && button(this.link.isHost ? "The host's controls" : "I am the host", host),
      button("Play under another name", () => this.link.signOut()),
    ];
  }

  #carry() {
    this.attempt("carry", async () => {
      const { code } = await this.link.ask("carry", { token: this.link.token });
      this.#carried = { code, ...(await waysIn(this.link, `carry=${code}`)) };
    });
  }
}
customElements.define("parlour-you", You);
