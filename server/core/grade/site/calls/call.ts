import type { Operation } from "../../../openapi/model";
import type { Node } from "../../../openapi/node";
import type { OutboundRequest } from "../../../transport/types";
import type { Reply } from "../reply";
import type { Arguments } from "./arguments";
import type { Base } from "./base-url";
import type { Conformance } from "./conformance";

/** One operation, called with only its required parameters. */
export interface Call {
  operation: Operation;
  base: Base;
  values: Arguments;
  request: OutboundRequest;
  /** The call whose reply listed the very item that this one asks for, and whether another of its replies did too. */
  listedBy: { call: Call; lists(reply: Reply): boolean } | undefined;
  /** The first reply, and the second when the call was repeated. */
  attempts: [Attempt] | [Attempt, Attempt];
}

export interface Attempt {
  reply: Reply;
  /** Why the reply may not be the operation's own, so that nothing follows from it. */
  doubt: string | undefined;
  conformance: Conformance;
  /** What the contract says of a body with this status and type. */
  schema?: Node;
}
