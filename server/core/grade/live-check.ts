import {
  type Check,
  type Description,
  fail,
  inconclusive,
  type Judgement,
  notApplicable,
  type Outcome,
  pass,
} from "./check";
import type { Call } from "./site/calls/call";
import type { File } from "./site/files";
import type { Authorization } from "./site/oauth";
import type { Site } from "./site/site";

type LiveDescription = Description & Pick<Check, "failing">;

/** Judges what was seen of a live API: as one outcome, or as several. */
export function siteCheck({
  judge,
  ...description
}: LiveDescription & { judge(site: Site): Outcome | Judgement[] }): Check {
  return {
    ...description,
    live: true,
    run: ({ site }) => {
      const judged = judge(site as Site);
      return Array.isArray(judged) ? judged : [{ outcome: judged }];
    },
  };
}

export function noCalls({ contract, probing }: Site): Outcome {
  if (!contract) return notApplicable("There is no OpenAPI contract whose operations could be called.");
  if (probing?.notFoundAt)
    return inconclusive(`The contract's servers are elsewhere, and nothing answered at ${probing.notFoundAt}.`);
  return notApplicable("No operation is a safe GET whose required parameters could be filled in.");
}

/** Judges each operation that was called. */
export function callCheck({
  judge,
  ...description
}: LiveDescription & { judge(call: Call, site: Site): Outcome }): Check {
  return siteCheck({
    ...description,
    judge: (site) =>
      site.probing?.calls.length
        ? site.probing.calls.map((call) => ({ operation: call.operation, outcome: judge(call, site) }))
        : noCalls(site),
  });
}

/** Judges one link in a protected MCP server's authorization chain. */
export function authorizationCheck({
  judge,
  ...description
}: Omit<Description, "category"> & { judge(authorization: Authorization, url: string): Outcome }): Check {
  return siteCheck({
    ...description,
    category: "access",
    judge: ({ mcp }) =>
      mcp?.authorization ? judge(mcp.authorization, mcp.url) : notApplicable("There is no protected MCP server."),
  });
}

/** Passes for a file that was found, unless `judge` says otherwise of what is in it. */
export function fileOutcome<Content>(file: File<Content>, judge?: (content: Content) => Outcome | undefined): Outcome {
  const { exchange, asked } = file.reply;
  if (file.state === "found") return judge?.(file.content) ?? pass(`Found at ${asked}.`, exchange);
  return file.state === "absent" ? fail(file.reason, { exchange }) : inconclusive(file.reason, exchange);
}

/** For what may be in any of several files: it is only known to be missing when all of them could be read. */
export function missingFrom(files: (File<unknown> | undefined)[], message: string): Outcome {
  const unread = files.find((file) => file?.state === "undecided");
  return unread ? fileOutcome(unread) : fail(message, { exchange: files[0]?.reply.exchange });
}
