import { clip } from "@/lib/clip";
import type { GradeInput, GradeResult } from "@/lib/grade/result";
import { type CategoryId, letterFor } from "@/lib/grade/rubric";
import type { Evidence } from "../evidence";
import { inconclusive } from "./check";
import { checks } from "./checks/catalogue";
import { contractFacts } from "./report/contract-facts";
import { type Circumstances, marksOf, reportOf } from "./report/report";
import { scoreOf } from "./report/score";
import { type Tally, tally } from "./report/tally";
import type { Call } from "./site/calls/call";
import { Inquiry } from "./site/inquiry";
import { type Site, survey } from "./site/site";
import { suppliedContract } from "./supplied-document";

const CONTRACT_CATEGORIES: CategoryId[] = [
  "schemas",
  "documentation",
  "consistency",
  "errors",
  "agent-usability",
  "reliability",
];

function standingOfCall({ attempts }: Call): "verified" | "contradicted" | "unconfirmed" {
  const states = attempts.map(({ conformance }) => conformance.state);
  if (states.includes("contradicts")) return "contradicted";
  return states.includes("conforms") ? "verified" : "unconfirmed";
}

/** Why a host with no contract in sight may have one all the same. */
function hiddenContract({ search, mcp, llms, apiCatalog, card }: Site): string | undefined {
  const shutOut = mcp?.session && (mcp.listing?.reply ?? mcp.session.last);
  if (shutOut && [401, 403].includes(shutOut.status))
    return `The MCP server at ${mcp.url} lists its tools only to a caller with credentials.`;
  const unread = [llms, apiCatalog, card].flatMap((file) =>
    file.state === "undecided" && file.reply.sent ? file.reason : [],
  );
  const doubt = search.looks.find((look) => look.doubt)?.doubt ?? shutOut?.obstacle ?? unread[0];
  return doubt && `No contract was found, but one may have been missed: ${doubt}`;
}

/** Why too little was judged for a grade. */
function tooLittleJudged(site: Site, tallies: Tally[]): string | undefined {
  const sent = (site.probing?.calls ?? []).map(({ attempts }) => attempts[0].reply).filter((reply) => reply.sent);
  if (sent.length > 0 && sent.every(({ barrier }) => barrier))
    return `No operation could be heard: ${sent[0]?.barrier}`;

  // Never an F that the checks which met an obstacle could have lifted.
  const obstacles = new Map(
    site.replies.flatMap(({ exchange, obstacle }) => (obstacle ? [[exchange, obstacle] as const] : [])),
  );
  const obstacleOf = ({ verdict, judgements }: Tally) =>
    verdict === "inconclusive"
      ? judgements
          .map(
            ({ outcome }) => outcome.verdict === "inconclusive" && outcome.exchange && obstacles.get(outcome.exchange),
          )
          .find(Boolean)
      : undefined;
  const letterWith = (mended: (tally: Tally) => boolean) =>
    letterFor(Math.round(scoreOf(marksOf(tallies, mended), [])));
  if (letterWith(() => false) !== "F" || letterWith((each) => Boolean(obstacleOf(each))) === "F") return undefined;
  return `Too many checks could not be judged: ${tallies.map(obstacleOf).find(Boolean)}`;
}

function noticesOf(input: GradeInput, site: Site, probed: Circumstances["probed"]): string[] {
  const verified = [...(probed?.values() ?? [])].some((standing) => standing !== "unconfirmed");
  return [
    input.sample && "This is a sample API that comes with Assay, not a real service.",
    input.spec !== undefined &&
      (input.namedByOwner
        ? "The contract was named by the host's owner, who proved that they control the host."
        : "The contract was supplied by whoever asked for this grade; the host may not publish it."),
    site.credentialed && "The API was called with headers supplied by whoever asked for this grade.",
    input.baseUrl !== undefined && `Operations were called at ${input.baseUrl}.`,
    site.probing?.notFoundAt &&
      `The contract's servers are elsewhere, and its operations were not found at ${site.probing.notFoundAt}.`,
    site.contract && !verified && "No operation could be verified live, so the grade rests on what the API publishes.",
  ].filter((notice) => typeof notice === "string");
}

function circumstancesOf(input: GradeInput, site: Site, tallies: Tally[]): Circumstances {
  const { contract, search, mcp } = site;
  const probed = new Map(site.probing?.calls.map((call) => [call.operation, standingOfCall(call)]));
  const notices = noticesOf(input, site, probed);
  if (contract?.operations.length || mcp?.operations.length) {
    const facts = contract
      ? contractFacts(contract, input.spec ?? search.found?.reply.asked ?? "")
      : { source: mcp?.url ?? "", kind: "mcp" as const };
    return { contract: facts, notices, probed, notGraded: tooLittleJudged(site, tallies) };
  }
  const notGraded = contract ? "The supplied document has no operations to grade." : hiddenContract(site);
  const lookedAt = search.looks.map(({ reply, outcome }) => ({ url: reply.asked, outcome: clip(outcome) }));
  return { contract: null, notices, lookedAt, notGraded, forfeited: notGraded ? [] : CONTRACT_CATEGORIES };
}

export function judgeLive(input: GradeInput, evidence: Evidence, supplied = suppliedFor(input, evidence)): GradeResult {
  const inquiry = new Inquiry(evidence);
  const site = survey(inquiry, input, supplied);
  if (inquiry.waiting || site === undefined) throw new Error("The evidence lacks an exchange that this run makes.");

  if (typeof site === "string") {
    const subject = { contract: undefined, operations: [], site: undefined };
    const unheard = checks.map((check) =>
      tally({ ...check, live: false, run: () => [{ outcome: inconclusive(site) }] }, subject),
    );
    return reportOf({ input, evidence, subject }, unheard, { contract: null, notices: [], notGraded: site });
  }
  const operations = [...(site.contract?.operations ?? []), ...(site.mcp?.operations ?? [])];
  const subject = { contract: site.contract, operations, site };
  const tallies = checks.map((check) => tally(check, subject));
  return reportOf({ input, evidence, subject }, tallies, circumstancesOf(input, site, tallies));
}

export const suppliedFor = (input: GradeInput, evidence: Evidence) =>
  input.spec === undefined ? undefined : suppliedContract(evidence).contract;
