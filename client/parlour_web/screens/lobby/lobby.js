// The games on offer, and the server's rooms, people and tournaments as they come and go.

import { answersTo, challenges, termsOf } from "../../alerts.js";
import { h } from "../../dom.js";
import { isKnown, playersOf, tile, titleOf, UNKNOWN } from "../../games/catalogue.js";
import { Refusal } from "../../link.js";
import { recall, remember } from "../../memory.js";
import { phrase, timeSpan } from "../../phrases.js";
import { go, Screen } from "../../screen.js";
import { button, counted, field, form } from "../../widgets.js";
import { page, section } from "../page.js";
import { NewGame } from "../rooms/new_game.js";
import { tournamentRow } from "../tournaments/tables.js";
import { drawPeople, LobbyChat } from "./people.js";

const PAGE_ROWS = 50;
const UNFINISHED_AT_FIRST = 3;

/** @param {Reply.Listing} room */
const hasSeat = (room) => room.seats.includes(null) || Boolean(room.joinable);

export class Lobby extends Screen {
  /** @type {Reply.Lobby} */
  #lobby = { type: "lobby", rooms: [], total: 0 };
  #chat = new LobbyChat(this);
  /** @type {Reply.Listing[]} */
  #unfinished = [];
  #after = 0;
  #showsAllUnfinished = false;

  load() {
    const { link } = this;
    this.loadLatest(
      "lobby",
      () =>
        Promise.all([
          link.ask("unfinished", {}),
          link.ask("list", { after: this.#after, changes: true }),
          link.askForGames(),
        ]),
      ([own]) => {
        this.#unfinished = own.rooms;
      },
    );
  }

  /** @param {Heard} message */
  hear(message) {
    this.#chat.hear(message);
    if (message.type === "lobby") this.#lobby = message;
    if (message.type === "state" && !message.ref && this.link.status === "online") this.load();
  }

  draw() {
    const { state, games } = this.link;
    const own = this.#unfinished.filter((room) => room.room !== state?.room && !room.days);
    if (state && state.status !== "over" && state.you !== null && !state.days)
      own.unshift({ ...state, options: state.view ?? {}, time_left: null });
    const slow = this.link.slowGames;
    const isOwn = (/** @type {Reply.Listing} */ { room }) =>
      [...own, ...slow].some((each) => each.room === room);
    const rooms = this.#lobby.rooms.filter((room) => !isOwn(room));
    const slowRows = [
      ...[...challenges.values()].filter(({ days }) => days).map((each) => this.#challenge(each)),
      ...slow.map((room) => this.#row(room, room.your_turn ? "Play" : "Open")),
    ];
    const open = rooms.filter(hasSeat);
    const full = rooms.filter((room) => !hasSeat(room));
    const { tournaments = [] } = this.#lobby;
    return page(
      this.link,
      "Play",
      recall().offeredPin === this.link.name && this.#pinOffer(),
      own.length > 0 && section("Your games", this.#ownRooms(own)),
      slowRows.length > 0 && section("Your slow games", this.#list(slowRows)),
      tournaments.length > 0 &&
        section(
          "Tournaments",
          this.#list(tournaments.map((each) => tournamentRow(this.link, each))),
        ),
      open.length > 0 &&
        section("Room for you", this.#list(open.map((room) => this.#row(room, "Join")))),
      !recall().solo && drawPeople(this.link, this.#lobby),
      section(
        "Start a game",
        h(
          "ul.tiles",
          {},
          [...games.values()].map((about) => this.#tile(about)),
        ),
        this.problem("tile"),
      ),
      full.length > 0 &&
        section("Being played", this.#list(full.map((room) => this.#row(room, "Watch")))),
      this.#pager(),
      !recall().solo && [this.#byCode(), this.#chat.draw()],
    );
  }

  #pinOffer() {
    const answer = (/** @type {boolean} */ isWanted) => async () => {
      remember({ offeredPin: undefined });
      this.render();
      if (isWanted) await (await import("../players/own_name.js")).setPin(this.link);
    };
    const words = h("span.row-words", {}, phrase("pin.offer"));
    return h(
      "div.note.row",
      {},
      words,
      button("No", answer(false), "plain"),
      button("Set one", answer(true)),
    );
  }

  /** @param {Reply.Description} about */
  #tile(about) {
    const choose = () =>
      isKnown(about.name) ? new NewGame(this.link, about).open() : this.complain("tile", UNKNOWN);
    const words = h(
      "span.tile-words",
      {},
      h(
        "strong",
        {},
        about.title.split(" ").map((word) => [h("span.word", {}, word), " "]),
      ),
      h("span.quiet.small", {}, about.blurb),
    );
    return h(
      "li",
      { key: about.name },
      h("button.tile", { type: "button", onclick: choose }, tile(about.name), words),
    );
  }

  /** @param {Reply.Listing[]} rooms */
  #ownRooms(rooms) {
    const shown = this.#showsAllUnfinished ? rooms : rooms.slice(0, UNFINISHED_AT_FIRST);
    const showAll = () => {
      this.#showsAllUnfinished = true;
      this.render();
    };
    return [
      this.#list(shown.map((room) => this.#row(room, "Continue"))),
      shown.length < rooms.length && button(`Show all ${rooms.length}`, showAll, "plain"),
    ];
  }

  /** @param {Reply.Challenge} challenge */
  #challenge(challenge) {
    const key = `challenge ${challenge.id}`;
    const [who, terms] = termsOf(this.link, challenge);
    const buttons = answersTo(this.link, challenge).map(([label, act], index) =>
      button(label, () => this.attempt(key, act), index ? "primary" : "plain"),
    );
    const words = h("span.row-words", {}, h("strong", {}, who), h("span.quiet.small", {}, terms));
    return h("li", { key }, h("div.row", {}, words, buttons), this.problem(key));
  }

  /** @param {Element[]} rows */
  #list(rows) {
    return h("ul.rows", {}, rows);
  }

  /** @param {Reply.Listing} room @param {"Join" | "Watch" | "Continue" | "Play" | "Open"} verb */
  #row(room, verb) {
    const { games, state } = this.link;
    const title = titleOf(games, room.game, room.options);
    const isMyTurn =
      room.your_turn ?? (room.room === state?.room && state.to_act.includes(state.you ?? -1));
    const left = room.your_turn && room.time_left && `${timeSpan(room.time_left)} left`;
    const pace = room.days && room.status === "waiting" && `${counted(room.days, "day")} a move`;
    /** @param {string} text @param {string} kind */
    const enter = (text, kind) =>
      button(text, () => this.#enter(room.room, text === "Watch", room.room, room.game), kind, {
        "aria-label": `${text} ${title}, room ${room.room}`,
      });
    return h(
      "li",
      { key: room.room },
      h(
        "div.row",
        {},
        tile(room.game),
        h(
          "span.row-words",
          {},
          h("strong.clipped", {}, title),
          h(
            "span.quiet.small.clipped",
            {},
            isMyTurn && h("b.turn", {}, "Your turn · "),
            playersOf(games, room),
          ),
          (left || pace) && h("span.quiet.small", {}, left || pace),
        ),
        verb === "Join" && enter("Watch", "plain"),
        enter(verb, ["Watch", "Open"].includes(verb) ? "" : "primary"),
      ),
      this.problem(room.room),
    );
  }

  #pager() {
    const { next } = this.#lobby;
    const turn = (/** @type {number} */ after) => () => {
      this.#after = after;
      this.load();
    };
    return (
      Boolean(next || this.#after) &&
      h(
        "div.buttons",
        {},
        this.#after > 0 && button("Earlier rooms", turn(this.#after - PAGE_ROWS)),
        next ? button("More rooms", turn(next)) : null,
      )
    );
  }

  #byCode() {
    const typed = () => this.querySelector("input")?.value ?? "";
    const code = field("Room code", {
      maxlength: 200,
      autocapitalize: "characters",
      spellcheck: "false",
    });
    return section(
      "Have a code?",
      form(
        () => this.#enter(typed(), false, "code"),
        h(
          "div.inline",
          {},
          code,
          button("Watch", () => this.#enter(typed(), true, "code"), "plain"),
          h("button.button", {}, "Join"),
        ),
        this.problem("code"),
      ),
    );
  }

  /** @param {string} room @param {boolean} watch @param {string} where @param {string} [game] */
  #enter(room, watch, where, game) {
    this.attempt(where, async () => {
      if (game && !isKnown(game)) throw new Refusal("no_game", UNKNOWN);
      go(room === this.link.state?.room ? room : (await join(this.link, room, watch)).room);
    });
  }
}
customElements.define("parlour-lobby", Lobby);

/** A full room is watched. @param {Link} link @param {string} room */
export async function join(link, room, watch = false) {
  try {
    return await link.ask("join", { room, watch });
  } catch (error) {
    if (watch || !(error instanceof Refusal) || error.code !== "room_full") throw error;
    return link.ask("join", { room, watch: true });
  }
}
