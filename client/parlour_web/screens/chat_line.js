// The line in which a player talks. What is typed outlasts a slow link, Back and a reload.

import { h } from "../dom.js";
import { keepPlace, recallPlace } from "../memory.js";
import { field, form } from "../widgets.js";

/**
 * @param {import("../screen.js").Screen} screen @param {string} where What the draft is kept under.
 * @param {(text: string) => Promise<unknown>} send
 */
export function chatLine(screen, where, send, autofocus = false) {
  const draft = () => recallPlace(where).text ?? "";
  const keep = (/** @type {string} */ text) => keepPlace({ text }, where);
  const submit = () => {
    const text = draft();
    if (!text.trim()) return;
    keep("");
    screen.forgetProblem();
    screen.render();
    send(text).catch((error) => {
      keep(`${text} ${draft()}`.trim());
      screen.complain("say", error);
    });
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => keep(event.target.value);
  const attributes = { maxlength: 500, enterkeyhint: "send", value: draft(), oninput, autofocus };
  const line = h(
    "div.inline",
    {},
    field("Say something", attributes),
    h("button.button", {}, "Send"),
  );
  return form(submit, line, screen.problem("say"));
}
