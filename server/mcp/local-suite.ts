import { resolve } from "node:path";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { namedOrigins, originsOf } from "../cli/documents";
import { readInput } from "../cli/files";
import { withTransportTo } from "../core/grade/reach";
import { secretsNamedBy } from "../core/suite/plan";
import { runSuite } from "../core/suite/run";
import { defineTool } from "../services/agent/lab";
import { answerOf } from "../services/suites/answer";
import { orderOf, requireOneSource, VERIFY_PINNED_SPEC } from "../services/suites/declaration";
import { planOf } from "../services/suites/hosted-run";

const MAX_REPLY_BYTES = 32 * 2 ** 20;

/** An agent chooses both the spec and where it is sent, so it reads only what its user has set aside for that. */
const offeredSecret = (name: string) =>
  process.env.ASSAY_MCP_SECRETS?.split(/[\s,]+/).includes(name) ? process.env[name] : undefined;

export const verifyPinnedSpecLocally = defineTool({
  ...VERIFY_PINNED_SPEC,
  description:
    "Runs a pinned spec or a suite against an API from this machine, and says which requirements failed. " +
    "Its steps may write. The verdict is not signed. A stored `suite` or `credential` is run by the server at ASSAY_URL.",
  input: VERIFY_PINNED_SPEC.input.extend({
    specPath: z.string().optional().describe("The spec's file on this machine, in place of specText."),
  }),
  async run({ specPath, ...ask }) {
    const { specText, suite, credential } = ask;
    requireOneSource({ specText, specPath, suite });
    if (suite !== undefined || credential !== undefined)
      throw new Problem("not-found", "Suites and credentials are stored on a server: set ASSAY_URL and ASSAY_API_KEY.");
    const bytes = specPath === undefined ? Buffer.from(specText ?? "") : (await readInput(resolve(specPath))).bytes;
    const plan = planOf(orderOf(ask, bytes), { secret: offeredSecret });
    const { concurrency, bail, timeoutSeconds = 10 } = ask;
    const settings = { concurrency, bail, timeoutMs: timeoutSeconds * 1000, maxBytes: MAX_REPLY_BYTES };
    const run = await withTransportTo(plan.target, namedOrigins(...originsOf(plan.target)), (transport) =>
      runSuite(plan, transport, { ...settings, keepEvidence: false }),
    );
    const lacksSecret = !run.result.passed && !secretsNamedBy(plan.suite).every(offeredSecret);
    return answerOf(run, lacksSecret ? ["{{env.NAME}} reads only the variables that ASSAY_MCP_SECRETS lists."] : []);
  },
});
