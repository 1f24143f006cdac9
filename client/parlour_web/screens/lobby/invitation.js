// Bringing a friend here.

import { announce } from "../../alerts.js";
import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { Sheet } from "../../screen.js";
import { button } from "../../widgets.js";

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

/** A page on plain http has neither `navigator.share` nor a clipboard. @param {Link} link @param {string} url */
export function shareButton(link, url) {
  if (navigator.share)
    return button("Share the link", () => navigator.share({ url }).catch(() => {}));
  /** @param {Event} event */
  const copy = ({ currentTarget }) => {
    const box = Object.assign(document.createElement("textarea"), { value: url, readOnly: true });
    /** @type {Element} */ (currentTarget).after(box); // In a sheet, nothing outside can be selected.
    box.select();
    announce(link, document.execCommand("copy") ? "The link is copied." : `Copy this: ${url}`);
    box.remove();
  };
  return h("button.button", { type: "button", onclick: copy }, "Copy the link");
}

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
      shareButton(this.link, ways.url),
      way("In a terminal, with Parlour installed", `${ways.command} ${this.room}`.trim()),
      way("In a terminal, with nothing installed", ways.ssh),
      way(phrase("invite.screen"), ways.screen),
    ];
  }
}
customElements.define("parlour-invitation", Invitation);
