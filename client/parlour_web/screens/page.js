// The frame around the lobby and the other pages that are not a room.

import { h, isolated } from "../dom.js";
import { recall } from "../memory.js";
import { button, icon, iconButton } from "../widgets.js";
import { Invitation } from "./lobby/invitation.js";
import { You } from "./players/you.js";

/** @type {[string, string, import("../widgets.js").Icon][]} */
const PAGES = [
  ["Play", "#/", "play"],
  ["Events", "#/tournaments", "star"],
  ["Study", "#/study", "coach"],
  ["Standings", "#/standings", "cup"],
  ["History", "#/history", "history"],
];

/** @param {Link} link @param {string} title @param {Child[]} content */
export function page(link, title, ...content) {
  document.title = title === "Play" ? "Parlour" : `${title} · Parlour`;
  const pages = PAGES.filter(([name]) => !(recall().solo && name === "Events"));
  const tabs = pages.map(([name, href, picture]) =>
    h("a.tool", { href, "aria-current": name === title ? "page" : null }, icon(picture), name),
  );
  const me = [icon("person"), h("span.clipped", {}, isolated(link.name))];
  return h(
    "div.page",
    {},
    h(
      "header.masthead",
      {},
      h("img.logo", { src: "/icon.svg", alt: "" }),
      h("h1", { tabindex: -1 }, title === "Play" ? "Parlour" : title),
      button(me, () => new You(link).open(), "pill"),
      !recall().solo && iconButton("qr", "Invite someone", () => new Invitation(link, "").open()),
    ),
    h("nav.tabs", { "aria-label": "Pages" }, tabs),
    h("main.sections", {}, content),
  );
}

/** @param {Child[]} items */
export const rows = (items) => items.length > 0 && h("ul.rows", {}, items);

/** @param {Child} title @param {Child} note */
export const rowWords = (title, note) =>
  h("span.row-words", {}, h("strong.clipped", {}, title), h("span.quiet.small.clipped", {}, note));

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section.stack", { key: title }, h("h2", {}, title), content);
