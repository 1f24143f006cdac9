// What breaks in on any screen or sheet: a challenge, or a notice.

import { h, isolated, say } from "./dom.js";
import { titleOf } from "./games/catalogue.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./types.js").Message} Message */

const MS_OF_A_NOTICE = 8000;
/** By the reason: what the challenger is told of the other, and the other of the challenger. @type {Record<string, string[] | undefined>} */
const ENDINGS = {
  declined: ["declined your challenge.", ""],
  withdrawn: ["", "has withdrawn the challenge."],
  lapsed: ["did not answer your challenge.", "waited a minute, and the challenge has lapsed."],
  gone: ["has gone, so your challenge is off.", "has gone, so the challenge is off."],
};

/** @type {Map<number, Message>} */
const challenges = new Map();
/** Of each tournament that was heard of. @type {Map<number, string>} */
const statuses = new Map();
/** @type {import("./dom.js").Lazy | null} */
let notice = null;
let noticeTimer = 0;

/** Before any screen listens, so that each draws what is new. @param {Link} link */
export function listenForCalls(link) {
  link.listen((message) => {
    const { type, id } = message;
    if (type === "link" && link.status !== "online") challenges.clear();
    if (type === "notice") announce(link, () => message.text);
    if (type === "challenge") {
      challenges.set(id, message);
      notice = null;
    }
    if (type === "challenge_ended") endChallenge(link, message);
    if (type === "tournament") {
      const { status, champion, verdict = "" } = message;
      const hasEnded = status === "over" && !message.ref && (statuses.get(id) ?? status) !== status;
      const crowned = champion && say`${isolated(champion)} is the champion! `;
      if (hasEnded) announce(link, () => [`Tournament ${id} is over. `, crowned, verdict]);
      statuses.set(id, status);
    }
  });
}

/** @param {Link} link @param {import("./dom.js").Lazy | null} words */
export function announce(link, words) {
  notice = words;
  clearTimeout(noticeTimer);
  if (words) noticeTimer = setTimeout(() => announce(link, null), MS_OF_A_NOTICE);
  queueMicrotask(() => link.tell({ type: "calls" }));
}

/** @param {Link} link @param {Message} ending */
function endChallenge(link, { id, reason }) {
  const challenge = challenges.get(id);
  challenges.delete(id);
  const isMine = challenge?.by === link.name;
  const words = challenge && ENDINGS[reason]?.[isMine ? 0 : 1];
  if (words)
    announce(link, () => say`${isolated(isMine ? challenge.name : challenge.by)} ${words}`);
}

/** @param {Link} link */
export function drawCalls(link) {
  const open = [...challenges.values()];
  const challenge = open.find(({ by }) => by !== link.name) ?? open[0];
  const close = iconButton("close", "Dismiss", () => announce(link, null));
  const call = notice
    ? h("div.call", { key: "notice" }, h("p", {}, notice), close)
    : challenge && drawChallenge(link, challenge);
  return h("div.calls", { role: "status" }, call);
}

/** @param {Link} link @param {Message} challenge */
function drawChallenge(link, { id, by, name, game, options, clock }) {
  /** @param {boolean} accept */
  const answer = (accept) => () =>
    link.ask("answer", { id, accept }).then(
      () => accept && link.tell({ type: "seated" }),
      (error) => announce(link, () => error.message),
    );
  const isMine = by === link.name;
  const terms = `${titleOf(link.games, game, options)}, ${clock ? `${clock} s a move` : "no clock"}`;
  const who = isMine
    ? say`You have challenged ${isolated(name)}`
    : say`${isolated(by)} challenges you`;
  return h(
    "div.call",
    { key: id },
    h("p", {}, h("strong", {}, who), h("span.small", {}, terms)),
    button(isMine ? "Withdraw" : "No", answer(false)),
    !isMine && button("Accept", answer(true), "primary"),
  );
}
