// Names for the type checker, which every file can use. No page loads this folder.

type Link = import("../link.js").Link;
type Child = import("../dom.js").Child;
type Scene = import("../games/scene.js").Scene;
type AnyPane = import("../games/pane.js").Pane<any, any, any>;
type PaneType = typeof import("../games/pane.js").Pane<any, any, any>;
type Games = Map<string, Reply.Description>;

/** A game's move or options, to code that knows no game. */
type Fields = Record<string, unknown>;

/** What a screen hears: the server's messages, and the page's own. */
type Heard = Reply.Message | { type: "link" | "redraw" | "seated"; ref?: undefined };

type RequestType = Ask.Request["type"];
type FieldsOf<T extends RequestType> = Omit<Extract<Ask.Request, { type: T }>, "type">;

/** A request is answered by the reply that is named here, or else by the one of its own name. */
interface OtherAnswers {
  analyse: "analysis";
  hello: "welcome";
  ignore: "ignoring";
  list: "lobby";
  pick: "picked";
  retry: "retried";
  create: "state";
  join: "state";
  match: "state";
  move: "state";
  leave: "left";
  park: "left";
  organise: "tournament";
  answer: "state" | "done";
}
type Answer<T extends RequestType> = Extract<
  Reply.Message,
  { type: T extends keyof OtherAnswers ? OtherAnswers[T] : T }
>;
