// The API's types, for the pages' JSDoc. `npm run types` makes openapi.d.ts from the server's code.

import type { components } from "./openapi.js";

type Schemas = components["schemas"];
type Requests = Extract<Schemas[keyof Schemas], { do: string; id: string }>;
type WithoutId<R> = R extends unknown ? Omit<R, "id"> : never;

declare global {
  /** By its name in shapes.py: `Api<"Table">`. */
  type Api<Name extends keyof Schemas> = Schemas[Name];

  type Command = WithoutId<Requests>;

  type Frame =
    | Api<"Hello" | "TableFrame" | "PresenceFrame" | "MessagesFrame" | "ShotFrame" | "ChangedFrame">
    | Api<"FeedFrame" | "InboxFrame" | "TournamentFrame" | "OnlineFrame" | "HallFrame">
    | (Api<"Reply"> & { type: "reply" });
}
