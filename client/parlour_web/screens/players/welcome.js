// Asking who is playing, and whatever else the server wants first.

import { h } from "../../dom.js";
import { recall } from "../../memory.js";
import { Screen } from "../../screen.js";
import { button, field, form } from "../../widgets.js";

const CARRY_CODE = /^([B-DF-HJKMNPR-TV-Z]{3}[- ]?){3}$/i;

export class Welcome extends Screen {
  #needsPassword = false;
  #hasAsked = false;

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
      const playHere = () => this.link.signIn({ name: this.link.name });
      return [
        h("p", { role: "alert" }, trouble?.message),
        button(
          trouble?.code === "replaced" ? "Play here" : "Try to come back",
          playHere,
          "primary",
        ),
      ];
    }
    if (status === "connecting" && !this.#hasAsked) {
      return h("p.quiet", { role: "status" }, trouble?.message ?? "Connecting…");
    }
    const isAboutPassword = trouble?.code === "bad_password";
    const problem = trouble && h("p.problem", { role: "alert" }, trouble.message);
    this.#needsPassword ||= isAboutPassword;
    const code = isAboutPassword && this.code();
    const input = field("Your name", {
      name: "name",
      maxlength: 60,
      autofocus: true,
      autocapitalize: "words",
      spellcheck: "false",
      enterkeyhint: "go",
    });
    input.querySelector("input")?.setAttribute("value", recall().name ?? "");
    this.#hasAsked = true;
    return form(
      (values) => this.#signIn({ name: code || "", ...values }),
      h("p.quiet", {}, "Games for everyone in the room."),
      !code && input,
      !isAboutPassword && problem,
      this.#needsPassword && field("The server's password", { name: "password", type: "password" }),
      isAboutPassword && problem,
      h("button.button.primary", {}, status === "connecting" ? "Connecting…" : "Come in"),
      !code &&
        h(
          "p.quiet.small",
          {},
          "Already playing on another device? Type the code that it gives for your name.",
        ),
    );
  }

  /** @param {Record<string, string>} values */
  #signIn({ name, password }) {
    const who = CARRY_CODE.test(name.trim()) ? { code: name.trim() } : { name };
    this.link.signIn({ ...who, password });
  }
}
customElements.define("parlour-welcome", Welcome);
