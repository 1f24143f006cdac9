// Staying connected to the server, and matching its answers to their requests.

import { pageAfter } from "./lobby_changes.js";
import { browserMark, keepToken, recall, remember, tokenFor } from "./memory.js";
import { phrase } from "./phrases.js";

const MS_BETWEEN_PINGS = 3000;
const MS_TO_ANSWER = 3000;
const RETRY_MS = [100, 300, 600, 1000, 1500];
const MS_BETWEEN_ASKING = 1000;
const GOING_AWAY = 1001;
// To connect again would undo what the host did, or start a fight between two tabs over a name.
const FINAL = ["replaced", "kicked", "banned", "signed_out"];

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export class Link {
  /** @type {"out" | "connecting" | "online" | "sent_away"} */
  status = "out";
  /** Why it is not online, for the player. @type {Refusal | null} */
  trouble = null;
  name = "";
  /** @type {Reply.State | null} */
  state = null;
  /** The recent lines of the present room. @type {Reply.Chat[]} */
  chat = [];
  /** @type {Games} */
  games = new Map();
  /** As last heard of, and when. @type {Map<number, Reply.Tournament & {heardAt: number}>} */
  followed = new Map();
  /** @type {string[]} */
  ignoring = [];
  isHost = false;
  /** The player's own, the most urgent first. @type {Reply.Listing[]} */
  slowGames = [];
  /** The room in which a lesson is yet to be offered. */
  lessonOffer = "";
  /** The codes of rooms that wait for the player, as at signing in. @type {string[]} */
  parked = [];

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (answer: Reply.Message | null) => void>} */
  #asked = new Map();
  /** @type {Set<(message: Heard) => void>} */
  #listeners = new Set();
  /** @type {Omit<FieldsOf<"hello">, "protocol">} */
  #hello = { name: "" };
  /** What a big screen sends in place of a hello. @type {FieldsOf<"screen"> | null} */
  #screen = null;
  /** @type {Reply.Lobby | undefined} */
  #lobby;
  #ref = 0;
  #tries = 0;
  #retry = 0;
  #silence = 0;

  constructor() {
    setInterval(() => this.#check(), MS_BETWEEN_PINGS);
    // A locked phone freezes the page, and its socket dies unnoticed.
    document.addEventListener("visibilitychange", () => this.#check());
    for (const event of ["pageshow", "online"]) addEventListener(event, () => this.#check());
  }

  /** Hear every message, and `{type: "link"}` when the status changes. @param {(message: Heard) => void} listener */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * With no name and no code, the server goes by its cookie.
   * @param {{name?: string, code?: string, password?: string, pin?: string, ask?: boolean}} who
   */
  signIn({ name = "", password = recall().password, ...proof }) {
    this.#hello = { name, password, ...proof, token: name ? tokenFor(name) : undefined };
    this.#tries = 0;
    this.#connect();
    this.#become("connecting");
  }

  /** @param {string | undefined} key */
  beBigScreen(key) {
    this.#screen = { key };
    this.#connect();
    this.#become("connecting");
  }

  signOut() {
    this.#hangUp();
    this.name = "";
    this.state = null;
    this.isHost = false;
    this.#become("out");
  }

  /** @template {RequestType} T @param {T} type @param {FieldsOf<T>} fields */
  async ask(type, fields) {
    if (this.status !== "online") throw new Refusal("link_lost", "There is no link to the server.");
    return this.#ask(type, fields);
  }

  /** Exactly once, however often the link drops meanwhile. @param {Fields} move @returns {Promise<Reply.State>} */
  async move(move) {
    const request = { room: this.state?.room ?? "", move, n: this.state?.acted };
    for (;;) {
      try {
        return await this.ask("move", request);
      } catch (error) {
        const mayReturn = this.status === "connecting";
        if (!(mayReturn && error instanceof Refusal && error.code === "link_lost")) throw error;
        await new Promise((resolve) => {
          const stop = this.listen(() => this.status !== "connecting" && resolve(stop()));
        });
      }
    }
  }

  /** @template {RequestType} T @param {T} type @param {FieldsOf<T>} fields @returns {Promise<Answer<T>>} */
  async #ask(type, fields) {
    const ref = ++this.#ref;
    /** @type {Reply.Message | null} */
    const answer = await new Promise((resolve) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return resolve(null);
      this.#asked.set(ref, resolve);
      this.#socket.send(JSON.stringify({ ...fields, type, ref }));
    });
    if (!answer) throw new Refusal("link_lost", phrase("link.lost"));
    if (answer.type !== "error") return /** @type {Answer<T>} */ (answer);
    if (!answer.retry_after) throw new Refusal(answer.code, answer.message);
    const ms = 1000 * answer.retry_after;
    await new Promise((resolve) => setTimeout(resolve, ms));
    return this.#ask(type, fields);
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(location.origin.replace("http", "ws"), "parlour.json");
    let hasOpened = false;
    this.#socket = socket;
    this.#expectAnswer(2 * MS_TO_ANSWER);
    socket.onopen = () => {
      hasOpened = true;
      this.#greet(socket);
    };
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code === GOING_AWAY) this.trouble = new Refusal("closed", phrase("link.closed"));
      this.#reconnect();
      if (!hasOpened) this.#askWhy();
    };
  }

  /** @param {WebSocket} socket */
  async #greet(socket) {
    try {
      await (this.#screen ? this.#askForScreen(this.#screen) : this.#sayHello());
      this.#tries = 0;
      if (socket === this.#socket) this.#become("online");
    } catch (error) {
      if (socket !== this.#socket) return;
      if (!(error instanceof Refusal) || error.code === "not_saved") return this.#reconnect();
      if (this.#screen) {
        this.trouble = error; // No one is there to press anything.
        return this.#reconnect();
      }
      this.#hangUp();
      if (error.code === "waiting")
        this.#retry = setTimeout(() => this.#connect(), MS_BETWEEN_ASKING);
      this.#become("out", error);
    }
  }

  async #sayHello() {
    const hello = { protocol: 1, browser: browserMark(), ...this.#hello };
    const before = this.state;
    const { name, token, parked, host = false, ignoring = [] } = await this.#ask("hello", hello);
    this.#hello = { name, token, password: this.#hello.password };
    keepToken(name, token);
    remember({ name, password: this.#hello.password ?? undefined });
    await this.askForGames(); // Its answer comes after the room's state, which follows the welcome.
    [this.name, this.isHost, this.ignoring, this.parked] = [name, host, ignoring, parked];
    // A solo game is parked while its player is long away. A tournament may have seated them since.
    if (before && !this.state && (parked.includes(before.room) || before.days))
      await this.#ask("join", { room: before.room }).catch(() => {});
  }

  /** @param {FieldsOf<"screen">} request */
  async #askForScreen(request) {
    const { locked } = await this.#ask("screen", request);
    if (!locked) await this.askForGames();
  }

  /** They say which levels the player has played and beaten, so they go stale. */
  async askForGames() {
    const { games } = await this.#ask("catalogue", {});
    this.games = new Map(games.map((game) => [game.name, game]));
  }

  /** @param {Reply.Message} message */
  #take(message) {
    if (message.type === "lobby_change") message = pageAfter(this.#lobby, message);
    if (message.type === "lobby") this.#lobby = message;
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (message.type === "state") {
      this.chat = message.chat ?? (message.room === this.state?.room ? this.chat : []);
      this.state = message;
      if (message.lesson) this.lessonOffer = message.room;
    }
    if (message.type === "chat") this.chat = [...this.chat.slice(-19), message];
    if (message.type === "left" || (message.type === "welcome" && !message.room)) this.state = null;
    if (message.type === "welcome") this.slowGames = [];
    if (message.type === "pin_offer") remember({ offeredPin: this.name });
    if (message.type === "slow_games") this.slowGames = message.rooms;
    if (message.type === "tournament")
      this.followed.set(message.id, { ...message, heardAt: performance.now() });
    if (message.type === "ignoring") this.ignoring = message.names;
    if (message.type === "hosting") this.isHost = message.host;
    if (message.type === "error" && !message.ref && FINAL.includes(message.code)) {
      this.#hangUp();
      this.#become("sent_away", new Refusal(message.code, message.message));
    }
    if (message.type === "error" && message.code === "signed_out") remember({ name: undefined });
    this.#asked.get(message.ref ?? 0)?.(message);
    this.#asked.delete(message.ref ?? 0);
    if (message.type !== "pong") this.tell(message);
  }

  #check() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#expectAnswer(MS_TO_ANSWER);
    this.#ask("ping", {}).catch(() => {});
  }

  /** @param {number} ms */
  #expectAnswer(ms) {
    this.#silence ||= setTimeout(() => this.#reconnect(), ms);
  }

  #reconnect() {
    this.#hangUp();
    const ms = RETRY_MS[Math.min(this.#tries++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this.#connect(), ms * (0.7 + 0.6 * Math.random()));
    this.#become("connecting", this.trouble);
  }

  /** A page cannot see the status of a refused handshake. */
  async #askWhy() {
    const response = await fetch("/admission").catch(() => null);
    if (!response || response.ok || this.status !== "connecting") return;
    this.#become("connecting", new Refusal("turned_away", await response.text()));
  }

  #hangUp() {
    for (const timer of [this.#retry, this.#silence]) clearTimeout(timer);
    this.#silence = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    for (const resolve of this.#asked.values()) resolve(null);
    this.#asked.clear();
  }

  /** @param {Link["status"]} status @param {Refusal | null} [trouble] */
  #become(status, trouble = null) {
    this.status = status;
    this.trouble = trouble;
    this.tell({ type: "link" });
  }

  /** Every screen hears it, and draws itself anew. @param {Heard} message */
  tell(message) {
    for (const listener of [...this.#listeners]) listener(message);
  }
}
