// Asking who is playing, and whatever else the server wants first.

import { h } from "../../dom.js";
import { recall } from "../../memory.js";
import { Screen } from "../../screen.js";
import { button, field, form } from "../../widgets.js";

export const PIN_FIELD = { type: "password", inputmode: "numeric", maxlength: 32 };

export class Welcome extends Screen {
  #needsPassword = false;
  #hasAsked = false;
  #isProving = false;
  /** What was last sent. @type {{name?: string, password?: string}} */
  #who = { name: recall().name };

  /** @param {Link} link @param {() => string} code One that came in the address. */
  constructor(link, code) {
    super(link);
    this.code = code;
  }

  draw() {
    document.title = "Parlour";
    const logo = h("img.logo", { src: "/icon.svg", alt: "" });
    return h("main.welcome.stack", {}, logo, h("h1", {}, "Parlour"), this.#question());
  }

  #question() {
    const { status, trouble } = this.link;
    if (status === "sent_away") {
      const comeBack = () => this.link.signIn({ name: this.link.name });
      const isElsewhere = trouble?.code === "replaced";
      const label = isElsewhere ? "Play here" : "Join again";
      return [
        h("p", { role: "alert" }, trouble?.message),
        trouble?.code !== "signed_out" && button(label, comeBack, "primary"),
        button("Switch player", () => this.link.signOut(), "plain"),
      ];
    }
    if (status === "connecting" && !this.#hasAsked)
      return h("p.quiet", { role: "status" }, trouble?.message ?? "Connecting…");
    this.#hasAsked = true;
    return this.#isProving ? this.#proof() : this.#name();
  }

  #name() {
    const { status, trouble } = this.link;
    const isAboutPassword = trouble?.code === "bad_password";
    // The first try goes by the cookie alone, and a newcomer need not hear that it failed.
    const isNews =
      trouble && (this.#who.name !== undefined || this.code() || trouble.code !== "bad_name");
    const problem = isNews && h("p.problem", { role: "alert" }, trouble.message);
    this.#needsPassword ||= isAboutPassword;
    const code = isAboutPassword && this.code();
    const input = field("Your name", {
      name: "name",
      maxlength: 100,
      autofocus: true,
      autocapitalize: "words",
      spellcheck: "false",
      enterkeyhint: "go",
    });
    input.querySelector("input")?.setAttribute("value", this.#who.name ?? "");
    /** @param {Record<string, string>} typed */
    const comeIn = ({ name, password }) => {
      this.#who = { name, password };
      this.link.signIn({ ...this.#who, code: code || undefined });
    };
    return form(
      comeIn,
      h("p.quiet", {}, "Games for everyone in the room."),
      !code && input,
      !isAboutPassword && problem,
      trouble?.code === "name_taken" && button("That's me", () => this.#prove(true)),
      this.#needsPassword && field("The server's password", { name: "password", type: "password" }),
      isAboutPassword && problem,
      h("button.button.primary", {}, status === "connecting" ? "Connecting…" : "Come in"),
    );
  }

  #proof() {
    const { trouble } = this.link;
    const back = button("Back", () => this.#prove(false), "plain");
    if (trouble?.code === "waiting")
      return [h("p.note", { role: "status" }, trouble.message), back];
    return [
      h("p", {}, "Welcome back."),
      button("Ask to be let in", () => this.link.signIn({ ...this.#who, ask: true }), "primary"),
      h("p.quiet.small", {}, "The host, or another device of yours, says yes with one tap."),
      form(
        ({ pin }) => this.link.signIn({ ...this.#who, pin }),
        h(
          "div.inline",
          {},
          field("Or your PIN", { name: "pin", ...PIN_FIELD }),
          h("button.button", {}, "Come in"),
        ),
      ),
      trouble && h("p.problem", { role: "alert" }, trouble.message),
      back,
    ];
  }

  /** @param {boolean} isProving */
  #prove(isProving) {
    this.#isProving = isProving;
    this.link.signOut();
  }
}
customElements.define("parlour-welcome", Welcome);
