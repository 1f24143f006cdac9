// The few controls that every screen is made of.

import { h } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v2M14 20h2M19 19h1v1",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20a7.5 6 0 0 1 15 0",
  play: "M9 3v18M15 3v18M3 9h18M3 15h18",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4 3 4M17 6h3c0 3-1 4-3 4M12 14v6M8 20h8",
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  star: "M12 3.5l2.6 5.6 6 .7-4.5 4.1 1.2 6-5.3-3-5.3 3 1.2-6-4.5-4.1 6-.7z",
  hint: "M9 17v-2a6 6 0 1 1 6 0v2zM10 21h4",
  flag: "M6 21V4h12l-3 4 3 4H6",
  rules: "M12 6C10 4.5 7 4.5 4 5v14c3-.5 6-.5 8 1 2-1.5 5-1.5 8-1V5c-3-.5-6-.5-8 1zv14",
  coach: "M2 9l10-5 10 5-10 5zM6 11.5V16c3 3 9 3 12 0v-4.5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  robot: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1",
  die: "M5 5h14v14H5zM9 9h.01M12 12h.01M15 15h.01",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {Child} label @param {() => unknown} act @param {string} [kind] @param {object} [more] */
export const button = (label, act, kind = "", more = {}) =>
  h(`button.button${kind && `.${kind}`}`, { type: "button", onclick: act, ...more }, label);

/** @param {Icon} name @param {string} label @param {() => unknown} act @param {object} [more] */
export const iconButton = (name, label, act, more = {}) =>
  button(icon(name), act, "round", { "aria-label": label, ...more });

/** One of the row at the bottom of a room. @param {Icon} picture @param {string} label @param {() => unknown} onclick @param {object} [more] */
export const tool = (picture, label, onclick, more) =>
  h("button.tool", { type: "button", key: picture, onclick, ...more }, icon(picture), label);

/** @param {string} label @param {object} attributes */
export const field = (label, attributes) =>
  h(
    "label.field",
    { key: label },
    h("span", {}, label),
    h("input", { autocomplete: "off", ...attributes }),
  );

/** @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} send @param {Child[]} children */
export function form(send, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    event.preventDefault();
    send(Object.fromEntries([...new FormData(element)].map(([k, v]) => [k, String(v)])), element);
  };
  return h("form.stack", { onsubmit, novalidate: true }, children);
}

/**
 * @param {string} label @param {[string, string][]} options Each value with its text.
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export function choice(label, options, chosen, choose) {
  const radios = options.map(([value, text]) =>
    h(
      "label",
      { key: value },
      h("input", {
        type: "radio",
        name: label,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      h("span", {}, text),
    ),
  );
  return h("fieldset.choice", { key: label }, h("legend", {}, label), h("div", {}, radios));
}

/**
 * For more options than a row can hold.
 * @param {string} label @param {string[][]} options @param {string} chosen @param {(value: string) => unknown} choose
 */
export function select(label, options, chosen, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => choose(event.target.value);
  const list = options.map(([value, text]) =>
    h("option", { key: value, value, selected: value === chosen }, text),
  );
  return h(
    "label.field",
    { key: label },
    h("span", {}, label),
    h("select", { onchange, "aria-label": label }, list),
  );
}

/** @param {string[]} heads @param {{label: Child, cells: Child[], isMine?: boolean, place: number}[]} rows */
export function standingsTable(heads, rows) {
  const line = (/** @type {(typeof rows)[0]} */ { label, cells, isMine, place }) =>
    h(
      "tr",
      { classes: { mine: isMine } },
      h("th", { scope: "row" }, h("span.place", {}, place), label),
      cells.map((cell) => h("td", {}, cell)),
    );
  const top = h(
    "tr",
    {},
    heads.map((title) => h("th", { scope: "col" }, title)),
  );
  return h("table.standings", {}, h("thead", {}, top), h("tbody", {}, rows.map(line)));
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  // Without the byte-order mark, Excel misreads every name that is not ASCII.
  const href = URL.createObjectURL(new Blob([type === "text/csv" ? "\ufeff" : "", text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
