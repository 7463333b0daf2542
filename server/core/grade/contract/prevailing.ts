import type { Operation } from "../../openapi/model";
import { once } from "../../openapi/shape";
import type { Subject } from "../check";

/**
 * The commonest style. A tie goes to the first by code unit, so that the order of a document never decides, and
 * moving one more use to the winner never unseats it.
 */
export function commonest<Style extends string>(uses: Iterable<Style>): Style | undefined {
  const counts = new Map<Style, number>();
  for (const style of uses) counts.set(style, (counts.get(style) ?? 0) + 1);
  let winner: Style | undefined;
  let most = 0;
  for (const [style, count] of counts) {
    if (count > most || (count === most && winner !== undefined && style < winner)) [winner, most] = [style, count];
  }
  return winner;
}

/** Works a fact out once for the HTTP operations and once for the tools, which may each keep their own conventions. */
export function amongPeers<Fact>(workOut: (peers: Operation[]) => Fact): (of: Operation, subject: Subject) => Fact {
  const factsOf = once(({ operations }: Subject) => ({
    http: workOut(operations.filter(({ protocol }) => protocol === "http")),
    mcp: workOut(operations.filter(({ protocol }) => protocol === "mcp")),
  }));
  return (operation, subject) => factsOf(subject)[operation.protocol];
}
