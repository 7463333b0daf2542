import type { Exchange } from "@/lib/receipt/format";
import type { Miss, RequirementResult } from "@/lib/suite/result";
import { missesOf } from "./assertions";
import { Body } from "./body";
import { fillExpectation } from "./fill-expectation";
import type { Endpoint } from "./format";
import { Unfillable, type Variables } from "./variables";

export interface Content {
  headers: Record<string, string>;
  body: Uint8Array;
}

const CUT_SHORT = { size: "was larger than Assay reads", time: "did not end in time", broken: "broke off" };
const MAX_MISSES = 20;

const readsBody = ({ expect, capture }: Endpoint) =>
  Boolean(expect.schema !== undefined || expect.paths?.length || capture);

export function detailOf([first, ...others]: Miss[], { response }: Exchange): string {
  const redirect = first?.what === "status" && response?.headers.location;
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  return `${first?.what}: expected ${first?.expected}, saw ${first?.seen}${redirect ? ` with a redirect to ${redirect}` : ""}${more}.`;
}

function judgeReply(endpoint: Endpoint, variables: Variables, exchange: Exchange, content: Content): RequirementResult {
  const { request, response, failure, ms } = exchange;
  const facts = {
    id: endpoint.id,
    exchange: exchange.id,
    request: { method: request.method, url: request.url },
    status: response?.status,
  };
  const unjudged = (cause: RequirementResult["cause"], detail: string): RequirementResult => ({
    ...facts,
    verdict: "fail",
    cause,
    detail,
  });
  if (!response) {
    const unsent = failure?.code === "not-sent" || failure?.code === "refused";
    return unjudged(unsent ? "unsent" : "unreachable", failure?.message ?? "Nothing answered.");
  }
  // A large download need not be read for its status to count, but one that stalls or breaks is a fault.
  if (response.truncated && (response.truncated !== "size" || readsBody(endpoint))) {
    return unjudged(
      response.truncated === "size" ? "inconclusive" : "unreachable",
      `The reply ${CUT_SHORT[response.truncated]}.`,
    );
  }

  const body = new Body(content.body);
  let misses: Miss[];
  try {
    misses = missesOf(fillExpectation(endpoint.expect, variables), {
      status: response.status,
      headers: content.headers,
      body,
      ms,
    });
  } catch (error) {
    return error instanceof Unfillable
      ? unjudged("unsent", error.message)
      : unjudged("inconclusive", "The reply is nested too deeply to check.");
  }
  const captured = Object.entries(misses.length > 0 ? {} : (endpoint.capture ?? {})).map(([name, path]) => ({
    name,
    path,
    value: body.at(path),
  }));
  for (const { name, path } of captured.filter(({ value }) => value === undefined)) {
    misses.push({ what: path, expected: `a value to capture as {{${name}}}`, seen: "nothing" });
  }
  if (misses.length > 0)
    return { ...facts, verdict: "fail", detail: detailOf(misses, exchange), misses: misses.slice(0, MAX_MISSES) };

  for (const { name, value } of captured) variables.capture(name, value);
  if (endpoint.todo) return { ...facts, verdict: "fail", detail: `It is unfinished: ${endpoint.todo}` };
  return { ...facts, verdict: "pass", detail: `Answered ${response.status} as expected.` };
}

/** Judges one endpoint requirement by its exchange and, after a pass, sets the variables that it captures. */
export function judgeStep(
  endpoint: Endpoint,
  variables: Variables,
  exchange: Exchange,
  content: Content,
): RequirementResult {
  const result = judgeReply(endpoint, variables, exchange, content);
  if (result.verdict !== "pass") variables.withhold(endpoint);
  return result;
}
