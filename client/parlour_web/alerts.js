// What breaks in on any screen or sheet: a notice, a device that asks for a name, or a challenge.

import { h, isolated } from "./dom.js";
import { titleOf } from "./games/catalogue.js";
import { phrase } from "./phrases.js";
import { button, counted, iconButton } from "./widgets.js";

const MS_OF_A_NOTICE = 8000;
const MS_TO_SEE_IT = 500;

/** The open ones, to or by the player. @type {Map<number, Reply.Challenge>} */
export const challenges = new Map();
/** @type {Map<number, Reply.Approval>} */
const approvals = new Map();
/** Of each tournament that was heard of. @type {Map<number, string>} */
const statuses = new Map();
let notice = "";
let noticeTimer = 0;
let shown = { key: "", isNew: false };

/** Before any screen listens, so that each draws what is new. @param {Link} link */
export function listenForAlerts(link) {
  link.listen((message) => {
    if (message.type === "welcome" || link.status === "out") {
      challenges.clear(); // The server has ended them, or sends them again.
      approvals.clear();
    }
    if (message.type === "notice") announce(link, message.text);
    if (message.type === "approval") approvals.set(message.id, message);
    if (message.type === "approval_ended") approvals.delete(message.id);
    if (message.type === "challenge") {
      const isNews = message.days && link.status === "online" && !challenges.has(message.id);
      announce(link, isNews ? `${termsOf(link, message).join(": ")}.` : "");
      challenges.set(message.id, message);
    }
    if (message.type === "challenge_ended") endChallenge(link, message);
    if (message.type === "chat" && location.hash !== `#${message.room}`)
      announce(
        link,
        phrase("room.chat", { name: isolated(message.name), text: isolated(message.text) }),
      );
    if (message.type === "tournament") {
      const { id, status, progress } = message;
      const hasEnded = status === "over" && !message.ref && (statuses.get(id) ?? status) !== status;
      if (hasEnded) announce(link, phrase("tournament.over", { id, progress }));
      statuses.set(id, status);
    }
  });
}

/** @param {Link} link @param {string} words */
export function announce(link, words) {
  notice = words;
  clearTimeout(noticeTimer);
  if (words) noticeTimer = setTimeout(() => announce(link, ""), MS_OF_A_NOTICE);
  queueMicrotask(() => link.tell({ type: "redraw" }));
}

/** @param {Link} link @param {Reply.ChallengeEnded} ending */
function endChallenge(link, { id, reason }) {
  const challenge = challenges.get(id);
  challenges.delete(id);
  if (!challenge) return;
  const [way, name] =
    challenge.by === link.name ? ["by_me", challenge.name] : ["to_me", challenge.by];
  const words = phrase(`challenge.ended.${way}.${reason}`, { name: isolated(name) });
  if (words) announce(link, words);
}

/** Who asks whom, and for what. @param {Link} link @param {Reply.Challenge} challenge */
export function termsOf(link, { by, name, game, options, clock, days }) {
  const isMine = by === link.name;
  const time = days
    ? phrase("challenge.days", { days: counted(days, "day") })
    : phrase(clock ? "challenge.clock" : "challenge.no_clock", { seconds: clock });
  return [
    phrase(isMine ? "challenge.by_me" : "challenge.to_me", { name: isolated(isMine ? name : by) }),
    `${titleOf(link.games, game, options)}, ${time}`,
  ];
}

/** @typedef {[label: string, act: () => Promise<unknown>]} Choice */

/** The way to say no, and any way to say yes. @param {Link} link @param {Reply.Challenge} challenge @returns {Choice[]} */
export function answersTo(link, { id, by }) {
  const decline = () => link.ask("answer", { id, accept: false });
  const accept = () =>
    link.ask("answer", { id, accept: true }).then(() => link.tell({ type: "seated" }));
  return by === link.name
    ? [["Withdraw", decline]]
    : [
        ["No", decline],
        ["Accept", accept],
      ];
}

/** @param {Link} link */
export function drawAlerts(link) {
  return h("div.alerts", { role: "status" }, drawFirst(link));
}

/** @param {Link} link */
function drawFirst(link) {
  const [approval] = link.status === "online" ? approvals.values() : [];
  const live = [...challenges.values()].filter(({ days }) => !days && link.status === "online");
  const challenge = live.find(({ by }) => by !== link.name) ?? live[0];
  if (notice) {
    shown.key = "";
    const close = iconButton("close", "Dismiss", () => announce(link, ""));
    return h("div.alert.notice", { key: "notice" }, h("p", {}, notice), close);
  }
  if (approval) {
    const answer = (/** @type {boolean} */ accept) => () =>
      link.ask("approve", { id: approval.id, accept });
    return card(link, `approval ${approval.id}`, approval.text, [
      ["No", answer(false)],
      ["Let in", answer(true)],
    ]);
  }
  if (challenge) {
    const [who, terms] = termsOf(link, challenge);
    const words = [h("strong", {}, who), h("span.small", {}, terms)];
    return card(link, `challenge ${challenge.id}`, words, answersTo(link, challenge));
  }
  return null;
}

/** It may appear under a finger, so at first it takes no tap. @param {Link} link @param {string} key @param {Child} words @param {Choice[]} answers */
function card(link, key, words, answers) {
  if (key !== shown.key) {
    const own = { key, isNew: true };
    shown = own;
    setTimeout(() => {
      own.isNew = false;
      link.tell({ type: "redraw" });
    }, MS_TO_SEE_IT);
  }
  const { isNew } = shown;
  const buttons = answers.map(([label, act], index) => {
    const answer = () => isNew || act().catch((error) => announce(link, error.message));
    return button(label, answer, index ? "primary" : "", { "aria-disabled": isNew });
  });
  return h("div.alert", { key }, h("p", {}, words), buttons);
}
