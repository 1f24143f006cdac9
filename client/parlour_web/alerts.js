// What breaks in on any screen or sheet: a challenge, or a notice.

import { h, isolated } from "./dom.js";
import { titleOf } from "./games/catalogue.js";
import { phrase } from "./phrases.js";
import { button, iconButton } from "./widgets.js";

const MS_OF_A_NOTICE = 8000;
/** @type {Map<number, Reply.Challenge>} */
const challenges = new Map();
/** Of each tournament that was heard of. @type {Map<number, string>} */
const statuses = new Map();
let notice = "";
let noticeTimer = 0;

/** Before any screen listens, so that each draws what is new. @param {Link} link */
export function listenForAlerts(link) {
  link.listen((message) => {
    if (message.type === "link" && link.status !== "online") challenges.clear();
    if (message.type === "notice") announce(link, message.text);
    if (message.type === "challenge") {
      challenges.set(message.id, message);
      notice = "";
    }
    if (message.type === "challenge_ended") endChallenge(link, message);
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

/** @param {Link} link */
export function drawAlerts(link) {
  const open = [...challenges.values()];
  const challenge = open.find(({ by }) => by !== link.name) ?? open[0];
  const close = iconButton("close", "Dismiss", () => announce(link, ""));
  const alert = notice
    ? h("div.alert", { key: "notice" }, h("p", {}, notice), close)
    : challenge && drawChallenge(link, challenge);
  return h("div.alerts", { role: "status" }, alert);
}

/** @param {Link} link @param {Reply.Challenge} challenge */
function drawChallenge(link, { id, by, name, game, options, clock }) {
  /** @param {boolean} accept */
  const answer = (accept) => () =>
    link.ask("answer", { id, accept }).then(
      () => accept && link.tell({ type: "seated" }),
      (error) => announce(link, error.message),
    );
  const isMine = by === link.name;
  const time = phrase(clock ? "challenge.clock" : "challenge.no_clock", { seconds: clock });
  const terms = `${titleOf(link.games, game, options)}, ${time}`;
  const who = phrase(isMine ? "challenge.by_me" : "challenge.to_me", {
    name: isolated(isMine ? name : by),
  });
  return h(
    "div.alert",
    { key: id },
    h("p", {}, h("strong", {}, who), h("span.small", {}, terms)),
    button(isMine ? "Withdraw" : "No", answer(false)),
    !isMine && button("Accept", answer(true), "primary"),
  );
}
