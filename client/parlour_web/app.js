// Signs in, and shows the screen that the address names: `#ABCD` is a room, and `#/…` a page.

import { drawAlerts, listenForAlerts } from "./alerts.js";
import { h, patch } from "./dom.js";
import { ignoreDoubleTaps } from "./double_taps.js";
import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { go, Sheet } from "./screen.js";
import { Lobby } from "./screens/lobby/lobby.js";
import { Welcome } from "./screens/players/welcome.js";
import { button } from "./widgets.js";

const MS_TO_NOTICE_A_NEW_ROOM = 600;

class App extends HTMLElement {
  #link = new Link();
  #outage = h("div.outage", { role: "status" });
  #turnBanner = h("div.turn-banner", { role: "status" });
  #alerts = h("div");
  #screen = h("div.screen");
  /** The room that the player knows that they are in. @type {Reply.State | null} */
  #known = null;
  /** @type {string | null} */
  #shown = null;
  #code = "";

  connectedCallback() {
    this.append(this.#outage, this.#turnBanner, this.#alerts, this.#screen);
    listenForAlerts(this.#link);
    ignoreDoubleTaps();
    let isArriving = true;
    this.#link.listen(({ type, ref }) => {
      const { state, status } = this.#link;
      patch(this.#alerts, drawAlerts(this.#link));
      if (status === "online") {
        const isPlaying = state?.status === "playing" && state.you !== null && !state.days;
        const hasBegun = isPlaying && this.#known?.status !== "playing";
        // On arrival the address says where to go, unless a tournament's clock is running.
        const isCalled = isArriving
          ? isPlaying && (state.tournament || !location.hash.slice(1))
          : !ref && (state?.room !== this.#known?.room || hasBegun);
        if (isArriving && !location.hash.slice(1)) history.replaceState(null, "", "#/");
        if (state && (isCalled || type === "seated")) this.#takeSeat(state.room);
        [this.#known, this.#code, isArriving] = [state, "", false];
      }
      if (type === "state" || type === "left") this.#showTurn();
      if (type === "link") this.#show();
    });
    addEventListener("hashchange", () => this.#takeCode() || this.#show());
    const { name } = recall();
    if (!this.#takeCode()) this.#link.signIn({ name });
    this.#show();
  }

  /** The server has chosen this room. A tap that was meant for the last screen must not play. @param {string} room */
  #takeSeat(room) {
    if (location.hash === `#${room}`) return;
    this.#screen.classList.add("held");
    setTimeout(() => this.#screen.classList.remove("held"), MS_TO_NOTICE_A_NEW_ROOM);
    go(room, /^#\w/.test(location.hash));
  }

  /** A code that carries a name here is wiped from the address, and so from the history. */
  #takeCode() {
    const given = new URLSearchParams(location.hash.slice(1));
    if (!given.has("carry")) return false;
    this.#code = given.get("carry") ?? "";
    remember({ solo: given.has("solo") });
    history.replaceState(null, "", "/");
    this.#link.signOut();
    this.#link.signIn({ code: this.#code });
    return true;
  }

  async #show() {
    const link = this.#link;
    const isIn = link.status === "online" || (link.status === "connecting" && link.name !== "");
    const outage = `${link.trouble?.message ?? ""} Reconnecting…`;
    this.#showTurn();
    patch(this.#outage, isIn && link.status !== "online" && h("p", {}, outage));
    const route = isIn ? location.hash.slice(1) : "welcome!";
    if (route === this.#shown) return;
    this.#shown = route;
    for (const sheet of document.body.children) if (sheet instanceof Sheet) sheet.close();
    const screen = isIn
      ? await this.#screenFor(route).catch(() => null)
      : new Welcome(link, () => this.#code);
    if (route !== this.#shown) return;
    const hadFocus = this.#screen.firstChild !== null;
    this.#screen.textContent = "";
    this.#screen.append(screen ?? notLoaded());
    scrollTo(0, 0);
    if (hadFocus && isIn) this.querySelector("h1")?.focus();
  }

  /** The lobby and the room say whose turn it is. Every other page needs this. */
  #showTurn() {
    const { state } = this.#link;
    const isOther = (/** @type {Reply.SeatInfo | null} */ seat) =>
      seat && !seat.ai && seat.name !== this.#link.name;
    const keepsWaiting = state?.tournament || state?.seats.some(isOther);
    const isAwaited = Boolean(keepsWaiting) && state?.to_act.includes(state.you ?? -1);
    const link = h("a", { href: `#${state?.room}` }, "Your turn: back to the game");
    patch(this.#turnBanner, isAwaited && /^#\/./.test(location.hash) && link);
  }

  /** All but the lobby are loaded when they are first wanted. @param {string} route */
  async #screenFor(route) {
    const [typed, page, detail] = route.split("/");
    if (typed) {
      const code = typed
        .toUpperCase()
        .replace(/[^A-Z0-9]/g, "")
        .slice(0, 32);
      return new (await import("./screens/rooms/room.js")).Room(this.#link, code);
    }
    const link = this.#link;
    const number = /^\d{1,15}$/.test(detail) ? Number(detail) : null;
    if (!page) return new Lobby(link);
    if (page === "history") return new (await import("./screens/results/history.js")).History(link);
    if (page === "standings" || page === "tonight")
      return new (await import("./screens/results/standings.js")).Standings(link);
    if (page === "player" && detail)
      return new (await import("./screens/results/player.js")).PlayerPage(link, detail);
    if (page === "study")
      return (await import("./screens/study/menu.js")).studyScreen(link, route.split("/").slice(2));
    if (page === "tournaments")
      return new (await import("./screens/tournaments/list.js")).TournamentList(link);
    if (page === "tournament" && number !== null)
      return new (await import("./screens/tournaments/tournament.js")).TournamentPage(link, number);
    if ((page === "replay" || page === "review") && number !== null)
      return new (await import("./screens/results/replay.js")).Replay(
        link,
        number,
        page === "review",
      );
    return deadEnd("There is no such page. Check the address.", "To the lobby", () =>
      go("/", true),
    );
  }
}

/** @param {string} why @param {string} label @param {() => void} wayOut */
function deadEnd(why, label, wayOut) {
  const problem = h("p.problem", { role: "alert" }, why);
  return h("main.welcome.stack", {}, problem, button(label, wayOut, "primary"));
}

/** A browser remembers a failed import until the page is reloaded. */
const notLoaded = () =>
  deadEnd("That could not be loaded from the server.", "Try again", () => location.reload());

customElements.define("parlour-app", App);
