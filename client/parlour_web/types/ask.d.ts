// Written by .ci/message_types.py.
export as namespace Ask;

export type Request =
  | Ping
  | Number
  | List
  | Say
  | Challenge
  | Answer
  | Invitation
  | Qr
  | Screen
  | Hello
  | Recognise
  | Carry
  | Pin
  | Approve
  | Devices
  | SignOut
  | Roster
  | Unlock
  | HostCode
  | Ignore
  | Moderate
  | Sharing
  | Restrictions
  | History
  | Replay
  | Standings
  | Season
  | Player
  | Export
  | Exports
  | Tonight
  | Catalogue
  | Unfinished
  | Create
  | Match
  | Join
  | Seat
  | Move
  | Resign
  | Rematch
  | Claim
  | Chat
  | Takeback
  | Park
  | Leave
  | Hint
  | Analyse
  | Upload
  | Pick
  | Review
  | Retry
  | Costs
  | Puzzle
  | Lesson
  | Learning
  | Chart
  | Drill
  | Organise
  | Enter
  | Withdraw
  | Start
  | Cancel
  | Rest
  | Pause
  | Extend
  | Finish
  | Resume
  | Tournament
  | Csv
  | Tournaments;

export interface Ping {
  type: "ping";
  ref?: number | null;
}
/**
 * Reads a number as a person typed it, for a client that has no reader of its own.
 */
export interface Number {
  type: "number";
  text: string;
  money?: boolean;
  ref?: number | null;
}
export interface List {
  type: "list";
  after?: number;
  changes?: boolean;
  ref?: number | null;
}
export interface Say {
  type: "say";
  text: string;
  ref?: number | null;
}
export interface Challenge {
  type: "challenge";
  name: string;
  game: string;
  options?: {
    [k: string]: any;
  };
  clock?: number | null;
  days?: number | null;
  ref?: number | null;
}
export interface Answer {
  type: "answer";
  id: number;
  accept: boolean;
  ref?: number | null;
}
export interface Invitation {
  type: "invitation";
  ref?: number | null;
}
export interface Qr {
  type: "qr";
  text: string;
  ref?: number | null;
}
export interface Screen {
  type: "screen";
  key?: string | null;
  ref?: number | null;
}
export interface Hello {
  type: "hello";
  protocol: number;
  name: string;
  token?: string | null;
  password?: string | null;
  code?: string | null;
  host_key?: string | null;
  browser?: string | null;
  pin?: string | null;
  ask?: boolean;
  ref?: number | null;
}
/**
 * Asks a server with an unknown key to show that it is the one that took this name's token.
 */
export interface Recognise {
  type: "recognise";
  name: string;
  proof: string;
  ref?: number | null;
}
export interface Carry {
  type: "carry";
  ref?: number | null;
}
export interface Pin {
  type: "pin";
  pin: string;
  ref?: number | null;
}
export interface Approve {
  type: "approve";
  id: number;
  accept?: boolean;
  ref?: number | null;
}
export interface Devices {
  type: "devices";
  ref?: number | null;
}
export interface SignOut {
  type: "sign_out";
  id: number;
  ref?: number | null;
}
export interface Roster {
  type: "roster";
  search?: string;
  after?: number;
  ref?: number | null;
}
export interface Unlock {
  type: "unlock";
  host_key?: string | null;
  code?: string | null;
  ref?: number | null;
}
export interface HostCode {
  type: "host_code";
  ref?: number | null;
}
export interface Ignore {
  type: "ignore";
  name: string;
  on?: boolean;
  ref?: number | null;
}
export interface Moderate {
  type: "moderate";
  action:
    "ban" | "close" | "delete" | "demote" | "end" | "free" | "kick" | "merge" | "mute" | "rename" | "unban" | "unmute";
  name?: string | null;
  room?: string | null;
  id?: number | null;
  name_only?: boolean;
  to?: string | null;
  ref?: number | null;
}
export interface Sharing {
  type: "sharing";
  name: string;
  ref?: number | null;
}
export interface Restrictions {
  type: "restrictions";
  ref?: number | null;
}
export interface History {
  type: "history";
  after?: number | null;
  ref?: number | null;
}
export interface Replay {
  type: "replay";
  id: number;
  after?: number | null;
  ref?: number | null;
}
export interface Standings {
  type: "standings";
  game?: string | null;
  after?: number;
  since?: number | null;
  until?: number | null;
  period?: "tonight" | "week" | null;
  season?: number | null;
  csv?: boolean;
  ref?: number | null;
}
export interface Season {
  type: "season";
  name?: string | null;
  ref?: number | null;
}
export interface Player {
  type: "player";
  name: string;
  ref?: number | null;
}
export interface Export {
  type: "export";
  id: number;
  ref?: number | null;
}
export interface Exports {
  type: "exports";
  format?: "csv" | "json" | "text";
  id?: number | null;
  after?: number | null;
  ref?: number | null;
}
export interface Tonight {
  type: "tonight";
  ref?: number | null;
}
export interface Catalogue {
  type: "catalogue";
  ref?: number | null;
}
export interface Unfinished {
  type: "unfinished";
  ref?: number | null;
}
export interface Create {
  type: "create";
  game: string;
  options?: {
    [k: string]: any;
  };
  seats?:
    | (
        | "ai"
        | "ai:1"
        | "ai:2"
        | "ai:3"
        | "ai:4"
        | "ai:5"
        | "ai:6"
        | "ai:7"
        | "ai:8"
        | "ai:easy"
        | "ai:hard"
        | "ai:normal"
        | "me"
        | "open"
      )[]
    | null;
  private?: boolean;
  clock?: number | null;
  hints?: boolean;
  start?: string | null;
  fixed?: boolean;
  days?: number | null;
  ref?: number | null;
}
export interface Match {
  type: "match";
  game: string;
  options?: {
    [k: string]: any;
  };
  clock?: number | null;
  ref?: number | null;
}
export interface Join {
  type: "join";
  room: string;
  watch?: boolean;
  ref?: number | null;
}
/**
 * A watcher takes an open seat, as `me`, or the room's maker gives it to the AI.
 */
export interface Seat {
  type: "seat";
  room: string;
  seat: number;
  who:
    | "ai"
    | "ai:1"
    | "ai:2"
    | "ai:3"
    | "ai:4"
    | "ai:5"
    | "ai:6"
    | "ai:7"
    | "ai:8"
    | "ai:easy"
    | "ai:hard"
    | "ai:normal"
    | "me"
    | "open";
  ref?: number | null;
}
export interface Move {
  type: "move";
  room: string;
  move: {
    [k: string]: any;
  };
  n?: number | null;
  ref?: number | null;
}
export interface Resign {
  type: "resign";
  room: string;
  ref?: number | null;
}
export interface Rematch {
  type: "rematch";
  room: string;
  level?: "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "easy" | "hard" | "normal" | null;
  ref?: number | null;
}
export interface Claim {
  type: "claim";
  room: string;
  ref?: number | null;
}
export interface Chat {
  type: "chat";
  room: string;
  text: string;
  ref?: number | null;
}
export interface Takeback {
  type: "takeback";
  room: string;
  accept?: boolean;
  ref?: number | null;
}
export interface Park {
  type: "park";
  room: string;
  ref?: number | null;
}
export interface Leave {
  type: "leave";
  room: string;
  ref?: number | null;
}
export interface Hint {
  type: "hint";
  room: string;
  move?: {
    [k: string]: any;
  } | null;
  ref?: number | null;
}
export interface Analyse {
  type: "analyse";
  game: string;
  text?: string;
  options?: {
    [k: string]: any;
  };
  id?: number | null;
  /**
   * @maxItems 81
   */
  moves?: {
    [k: string]: any;
  }[];
  deepen?: boolean;
  ref?: number | null;
}
/**
 * A piece of a text that may be too long for one frame.
 */
export interface Upload {
  type: "upload";
  text: string;
  after?: number;
  ref?: number | null;
}
/**
 * One game of the uploaded text.
 */
export interface Pick {
  type: "pick";
  game: string;
  number?: number | null;
  ref?: number | null;
}
export interface Review {
  type: "review";
  id: number;
  ref?: number | null;
}
/**
 * Another try at a move of a reviewed game.
 */
export interface Retry {
  type: "retry";
  id: number;
  at: number;
  move?: {
    [k: string]: any;
  } | null;
  ref?: number | null;
}
export interface Costs {
  type: "costs";
  id: number;
  after?: number | null;
  ref?: number | null;
}
export interface Puzzle {
  type: "puzzle";
  game: string;
  id?: number | null;
  /**
   * @maxItems 10
   */
  moves?: {
    [k: string]: any;
  }[];
  daily?: boolean;
  ref?: number | null;
}
export interface Lesson {
  type: "lesson";
  game: string;
  step?: number;
  move?: {
    [k: string]: any;
  } | null;
  ref?: number | null;
}
export interface Learning {
  type: "learning";
  ref?: number | null;
}
export interface Chart {
  type: "chart";
  game: string;
  options?: {
    [k: string]: any;
  };
  ref?: number | null;
}
export interface Drill {
  type: "drill";
  game: string;
  options?: {
    [k: string]: any;
  };
  hand?: string | null;
  action?: string | null;
  ref?: number | null;
}
export interface Organise {
  type: "organise";
  game: string;
  format: "knockout" | "round_robin" | "rounds" | "timed";
  options?: {
    [k: string]: any;
  };
  clock?: number | null;
  seconds?: number | null;
  rounds?: number | null;
  starts_in?: number | null;
  ref?: number | null;
}
export interface Enter {
  type: "enter";
  id: number;
  ai?: string | null;
  ref?: number | null;
}
export interface Withdraw {
  type: "withdraw";
  id: number;
  ai?: string | null;
  name?: string | null;
  ref?: number | null;
}
export interface Start {
  type: "start";
  id: number;
  ref?: number | null;
}
export interface Cancel {
  type: "cancel";
  id: number;
  ref?: number | null;
}
/**
 * One's own pause, which `enter` ends.
 */
export interface Rest {
  type: "rest";
  id: number;
  ref?: number | null;
}
export interface Pause {
  type: "pause";
  id: number;
  ref?: number | null;
}
export interface Extend {
  type: "extend";
  id: number;
  seconds?: number | null;
  rounds?: number | null;
  ref?: number | null;
}
/**
 * Now, with the table as it stands.
 */
export interface Finish {
  type: "finish";
  id: number;
  ref?: number | null;
}
export interface Resume {
  type: "resume";
  id: number;
  ref?: number | null;
}
export interface Tournament {
  type: "tournament";
  id: number;
  after?: number;
  ref?: number | null;
}
export interface Csv {
  type: "csv";
  id: number;
  ref?: number | null;
}
export interface Tournaments {
  type: "tournaments";
  after?: number | null;
  ref?: number | null;
}
