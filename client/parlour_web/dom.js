// Making elements, and bringing a page up to date with them. Text is only ever text.

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "rect", "text"]);
/** @type {WeakMap<Node, Record<string, any>>} */
const propertiesOf = new WeakMap();

/** A person's words may run right to left. These marks keep them from turning the sentence around them. @param {string} text */
export const isolated = (text) => `\u2068${text}\u2069`;

/**
 * @param {string} selector A tag, and its classes after dots.
 * @param {Record<string, any>} [given] Attributes, and `on…`, `key`, `classes`, `vars` and `value`.
 * @param {Children} children
 */
export function h(selector, given = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const more = Object.keys(given.classes ?? {}).filter((name) => given.classes[name]);
  const key = `${tag}.${classes[0]} ${given.key ?? ""}`;
  assign(element, { ...given, key, classes: null, class: [...classes, ...more].join(" ") || null });
  element.append(...nodes(children));
  return element;
}

/**
 * Elements that are still wanted stay, with their focus and their half-typed text. So an entrance
 * is animated once, and a new `key` animates it again.
 * @param {Element} parent @param {Child} children
 */
export function patch(parent, children) {
  const old = byIdentity([...parent.childNodes]);
  const wanted = [...byIdentity(nodes(children))].map(([id, node]) => {
    const kept = old.get(id);
    old.delete(id);
    return kept ? update(kept, node) : node;
  });
  for (const node of old.values()) parent.removeChild(node);
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (child === null || child === undefined || child === false || child === "") return [];
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  const parts = String(child).split(/[\u2068\u2069]/);
  return parts.map((part, index) => (index % 2 ? h("bdi", {}, part) : new Text(part)));
}

/** @param {Node[]} list */
function byIdentity(list) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return new Map(
    list.map((node) => {
      const key = propertiesOf.get(node)?.key ?? node.nodeName;
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return [`${key} ${seen.get(key)}`, node];
    }),
  );
}

/** @param {Node} kept @param {Node} fresh */
function update(kept, fresh) {
  const properties = propertiesOf.get(fresh);
  if (properties && (kept instanceof HTMLElement || kept instanceof SVGElement)) {
    patch(kept, [...fresh.childNodes]);
    assign(kept, properties);
  } else if (kept.nodeValue !== fresh.nodeValue) {
    kept.nodeValue = fresh.nodeValue;
  }
  return kept;
}

/** @param {HTMLElement | SVGElement} element @param {Record<string, any>} properties */
function assign(element, properties) {
  const before = propertiesOf.get(element) ?? {};
  propertiesOf.set(element, properties);
  for (const name of Object.keys({ ...before, ...properties })) {
    const value = properties[name] ?? null;
    if (name.startsWith("on")) {
      // A handler that happened to return false would cancel its event.
      Reflect.set(element, name, value && ((/** @type {Event} */ event) => void value(event)));
    } else if (["value", "checked", "selected"].includes(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (name === "vars") {
      for (const each in value) element.style.setProperty(`--${each}`, value[each]);
    } else if (name !== "key" && value !== (before[name] ?? null)) {
      const isAbsent = value === null || (value === false && !name.startsWith("aria-"));
      if (isAbsent) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}
