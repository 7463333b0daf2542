import { isJsonType } from "../../../openapi/media-type";
import { fail, inconclusive, notApplicable, pass } from "../../check";
import { callCheck } from "../../live-check";
import { describesTheApi } from "../discovery/capability-discovery";

const TOKEN_BUDGET = 10_000;
const BYTES_PER_TOKEN = 4;

export const responseSize = callCheck({
  id: "response-size",
  category: "agent-usability",
  weight: 2,
  readiness: true,
  title: "A plain call fits an agent's context",
  expected: "A call with only its required parameters answers in at most 10,000 tokens, counted as 4 bytes each.",
  why: "One oversized reply can push everything else out of an agent's context.",
  fix: "Give lists a small default page size, and leave bulky fields out unless they are asked for.",
  failing: ["answers with more than 10,000 tokens", "answer with more than 10,000 tokens"],
  judge({ operation, attempts: [{ reply, doubt }] }) {
    const { exchange, type, obstacle } = reply;
    if (doubt || !reply.succeeded) return inconclusive(doubt ?? `It answered ${reply.status}.`, exchange);
    const isData = isJsonType(type) || type.endsWith("/xml");
    if (!isData || describesTheApi(operation)) return notApplicable("It returns a file, not data.");
    if (obstacle) return inconclusive(obstacle, exchange);
    const tokens = Math.ceil(reply.size / BYTES_PER_TOKEN);
    if (tokens <= TOKEN_BUDGET) return pass(undefined, exchange);
    return fail(`A plain call returned about ${tokens} tokens.`, {
      exchange,
      expected: `at most ${TOKEN_BUDGET} tokens`,
      seen: `${reply.size} bytes`,
    });
  },
});
