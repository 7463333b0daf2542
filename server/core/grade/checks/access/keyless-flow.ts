import { fail, inconclusive, notApplicable, pass } from "../../check";
import { noCalls, siteCheck } from "../../live-check";
import { needsKey } from "../../site/calls/sample";
import { isCatchAll } from "../../site/catch-all";
import type { Reply } from "../../site/reply";
import type { Site } from "../../site/site";

/** Replies to a caller with no key: from everything called, and from what is declared to need none. */
function keylessReplies({ probing, endpoints, credentialed }: Site): { all: Reply[]; declaredOpen: Reply[] } {
  const calls = credentialed ? [] : (probing?.calls ?? []);
  const repliesOf = (some: typeof calls) => some.flatMap(({ attempts }) => attempts.map(({ reply }) => reply));
  const declaredOpen = [
    ...repliesOf(calls.filter(({ operation }) => !needsKey(operation))),
    ...(probing?.keyless ? [probing.keyless] : []),
    ...endpoints.filter(({ open }) => open).flatMap(({ replies }) => replies),
  ];
  return { all: [...declaredOpen, ...repliesOf(calls)], declaredOpen };
}

export const keylessFlow = siteCheck({
  id: "keyless-flow",
  category: "access",
  weight: 3,
  ax: 7,
  title: "Something works with no key",
  expected: "A declared operation answers 2xx to a caller with no key, unless all are declared secured.",
  why: "An agent cannot fill in a sign-up form: a first call that needs no key lets it try the API.",
  fix: "Open one useful read to callers with no key, or declare the `security` that your operations really need.",
  judge(site) {
    const { contract, mcp, probing, files } = site;
    const { all, declaredOpen } = keylessReplies(site);
    const unknown = probing?.unknown ?? files.unknown;
    const signInPage = (reply: Reply) => reply.isHtml && reply.url !== reply.asked;
    const working = all.find(
      (reply) => reply.succeeded && !reply.barrier && !isCatchAll(reply, unknown) && !signInPage(reply),
    );
    if (working) return pass(`${working.asked} answered ${working.status} with no key.`, working.exchange);
    if (mcp?.open) return pass("The MCP server lists its tools with no key.", mcp.listing?.reply.exchange);

    const secured = contract ? contract.operations.every(needsKey) : mcp?.authorization !== undefined;
    if (secured && declaredOpen.length === 0) return notApplicable("Every operation is declared to need a key.");
    const refused = declaredOpen.find(({ status, barrier }) => !barrier && [401, 402, 403].includes(status));
    if (refused)
      return fail(`${refused.asked} is declared open but answered ${refused.status}.`, { exchange: refused.exchange });
    const [first] = declaredOpen;
    if (!first) return contract ? noCalls(site) : fail("Nothing is declared that could be called with no key.");
    const unheard = declaredOpen.find(({ barrier }) => barrier);
    if (unheard) return inconclusive(unheard.barrier as string, unheard.exchange);
    // A 4xx may be about the values that we chose.
    if (
      declaredOpen.some(({ status, saysAbsent }) => status >= 300 && !saysAbsent) ||
      (probing?.calls ?? []).some(({ values }) => values.size > 0)
    ) {
      return inconclusive("No call with no key succeeded, but none was refused for the lack of one.", first.exchange);
    }
    return fail("No declared operation gave a reply of its own to a caller with no key.", { exchange: first.exchange });
  },
});
