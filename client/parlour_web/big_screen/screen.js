// A page for a TV. It keeps only the latest picture, so that it can run for hours.

import { h, isolated } from "../dom.js";
import { isKnown, loadPane, playersOf, titleOf } from "../games/catalogue.js";
import { Scene } from "../games/scene.js";
import { Link } from "../link.js";
import { Screen } from "../screen.js";
import { qrCode, waysIn } from "../screens/lobby/invitation.js";
import { drawPlayArea } from "../screens/rooms/play_area.js";
import { drawTonight } from "../screens/tournaments/tables.js";
import { icon } from "../widgets.js";
import { drawTournament, MS_FOR_A_PAGE, pageStart } from "./tournament.js";

const ROWS_OF_TONIGHT = 6;
const LOCKED =
  "This server has a password, so the big screen needs its own link. Any player's invitation shows it.";

class BigScreen extends Screen {
  /** @type {Reply.Screen} */
  #picture = { type: "screen" };
  /** @type {Awaited<ReturnType<typeof waysIn>> | undefined} */
  #ways;
  /** Null while one is loading. @type {Map<string, PaneType | null>} */
  #panes = new Map();

  load() {
    if (this.#picture.locked) return;
    this.attempt("ways", async () => {
      this.#ways = await waysIn(this.link, "");
    });
  }

  /** @param {Heard} message */
  hear(message) {
    if (message.type === "screen") this.#picture = message;
  }

  async move() {
    return false;
  }

  draw() {
    const { status, trouble, games } = this.link;
    const { locked, boards = [], tournament } = this.#picture;
    if (locked || !games.size) {
      const words = locked ? LOCKED : (trouble?.message ?? "Connecting…");
      return h("main.welcome.stack", {}, h("h1", {}, "Parlour"), h("p", { role: "status" }, words));
    }
    const outage = status !== "online" && h("p", {}, `${trouble?.message ?? ""} Reconnecting…`);
    return h(
      "main.big",
      { classes: { busy: boards.length } },
      h("div.outage", { role: "status" }, outage),
      this.#sidebar(),
      (boards.length > 0 || !tournament) && this.#boards(boards),
      tournament && drawTournament(games, tournament),
    );
  }

  #sidebar() {
    const { online = 0, tonight } = this.#picture;
    const { players = [], champions = [] } = tonight ?? {};
    const first = pageStart(players.length, ROWS_OF_TONIGHT);
    const winners = champions.slice(0, 3).map((each) => isolated(each.name));
    return h(
      "section.sidebar.stack",
      {},
      h("h1", {}, "Scan to play"),
      this.#ways?.isReachable === false &&
        h("p", {}, "For its QR code, open this page by the link that the invitation gives."),
      this.#ways?.isReachable && [
        qrCode(this.#ways.rows),
        h("p.address", {}, this.#ways.url.replace("http://", "")),
      ],
      h("h2", {}, "Tonight", h("span.quiet", {}, ` · ${online} here`)),
      winners.length > 0 &&
        h("p.winners", {}, icon("cup"), h("span.clipped", {}, winners.join(", "))),
      players.length > 0 &&
        drawTonight(players.slice(first, first + ROWS_OF_TONIGHT), "", first + 1, ["W", "D", "L"]),
    );
  }

  /** @param {Reply.State[]} boards */
  #boards(boards) {
    const { games } = this.link;
    const { rooms = [], tournament } = this.#picture;
    const others = rooms.map((room) =>
      h(
        "li.clipped",
        { key: room.room },
        h("strong", {}, `${room.room} · ${titleOf(games, room.game, room.options)}`),
        " · ",
        playersOf(games, room),
        room.status === "waiting" && h("span.turn", {}, " · waiting"),
      ),
    );
    const columns =
      boards.length > 4 && !tournament ? 3 : boards.length > (tournament ? 2 : 1) ? 2 : 1;
    const grid = h(
      "div.boards",
      { vars: { columns } },
      boards.map((state) => this.#board(state)),
    );
    return h(
      "section.live.stack",
      {},
      boards.length ? grid : h("p.idle", {}, "Games appear here as they are played."),
      others.length > 0 && h("ul.others", {}, others),
    );
  }

  /** @param {Reply.State} state */
  #board(state) {
    const about = this.link.games.get(state.game);
    const Pane = this.#paneOf(state.game);
    if (!(about && Pane)) return null;
    const pane = new Pane(new Scene(about, state), this);
    const sides = state.seats.map(
      (sitter, seat) =>
        sitter &&
        h(
          "li.seat",
          { classes: { active: state.to_act.includes(seat), won: state.winners?.includes(seat) } },
          pane.badge(seat),
          h("strong.clipped", {}, isolated(pane.scene.name(seat))),
          about.kind === "table" && !state.tournament && h("span", {}, pane.figure(seat)),
        ),
    );
    return h(
      "figure.live-board",
      { key: state.room },
      h("figcaption", {}, h("ul.seats", {}, sides)),
      drawPlayArea(state.game, pane.board(), { inert: true }),
    );
  }

  /** @param {string} game */
  #paneOf(game) {
    if (isKnown(game) && !this.#panes.has(game)) {
      this.#panes.set(game, null);
      loadPane(game).then(
        (Pane) => this.#panes.set(game, Pane) && this.render(),
        () => reloadWhenOnline(this.link),
      );
    }
    return this.#panes.get(game);
  }
}
customElements.define("parlour-big-screen", BigScreen);

/** A browser remembers a failed import until the page is reloaded. @param {Link} link */
function reloadWhenOnline(link) {
  setInterval(() => link.status === "online" && location.reload(), MS_FOR_A_PAGE);
}

document.documentElement.classList.add("big-screen");
const link = new Link();
const screen = new BigScreen(link);
document.body.append(screen);
link.beBigScreen(location.hash.slice(1, 33) || undefined);
addEventListener("hashchange", () => location.reload());
setInterval(() => screen.render(), MS_FOR_A_PAGE);
