// Bringing a friend here.

import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { Sheet } from "../../screen.js";

/** The ways to the server, with a link that another device can open. @param {Link} link @param {string} hash */
export async function waysIn(link, hash) {
  const { commands, links, ssh, screen } = await link.ask("invitation", {});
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
export const way = (label, text) =>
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
      way(phrase("invite.phone"), ways.url),
      way("In a terminal, with Parlour installed", `${ways.command} ${this.room}`.trim()),
      way("In a terminal, with nothing installed", ways.ssh),
      way(phrase("invite.screen"), ways.screen),
    ];
  }
}
customElements.define("parlour-invitation", Invitation);
