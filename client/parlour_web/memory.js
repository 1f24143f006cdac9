// What this browser remembers. A private tab may refuse to, and then it lasts as long as the page.

const KEY = "parlour";

/**
 * @typedef {object} Memory
 * @property {string} [name] The last that the server welcomed.
 * @property {Record<string, string>} [tokens] By name, in lower case.
 * @property {string} [password]
 * @property {string} [browser] Sent with every name, so that a mute or a ban follows the browser.
 * @property {boolean} [solo] Opened by `parlour web`, on a server that no one else can reach.
 * @property {string} [offeredPin] The name that has yet to answer that offer.
 * @property {boolean} [coach]
 * @property {boolean} [bell]
 */

/** @type {Memory} */
let memory = {};

/** @returns {Memory} */
export function recall() {
  try {
    memory = { ...memory, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {}
  return memory;
}

/** @param {Memory} changes */
export function remember(changes) {
  memory = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {}
}

// An earlier release kept the host's key here.
if ("hostKey" in recall()) remember(/** @type {Memory} */ ({ hostKey: undefined }));

/** @param {string} name @param {string} token */
export function keepToken(name, token) {
  remember({ tokens: { ...recall().tokens, [name.trim().toLowerCase()]: token } });
}

/** Saved before it is ever sent, so that a lost `welcome` cannot lose the name. @param {string} name */
export function tokenFor(name) {
  const known = new Map(Object.entries(recall().tokens ?? {})).get(name.trim().toLowerCase());
  const token = known ?? newSecret();
  keepToken(name, token);
  return token;
}

export function browserMark() {
  remember({ browser: recall().browser ?? newSecret() });
  return memory.browser;
}

/** Where the player is within a page, such as a review's move. It outlasts Back and a reload. @type {Map<string, any>} */
const places = new Map();

/** @param {string} [key] */
export function recallPlace(key = location.hash) {
  try {
    return places.get(key) ?? JSON.parse(sessionStorage.getItem(key) ?? "null") ?? {};
  } catch {
    return {};
  }
}

/** @param {object} place */
export function keepPlace(place, key = location.hash) {
  places.set(key, place);
  try {
    sessionStorage.setItem(key, JSON.stringify(place));
  } catch {}
}

/** Not `randomUUID`, which a page on a plain LAN address lacks. */
function newSecret() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
