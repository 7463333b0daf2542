import { reaches } from "@/lib/grade/rubric";
import type { RequirementResult, SuiteInput } from "@/lib/suite/result";
import type { Evidence } from "../evidence";
import { checks } from "../grade/checks/catalogue";
import { judgeLive } from "../grade/judge-live";
import { observe } from "../grade/observe";
import { isCatchAll } from "../grade/site/catch-all";
import { Inquiry } from "../grade/site/inquiry";
import { type Site, survey } from "../grade/site/site";
import type { Send } from "../transport/types";
import type { DiscoveryRequirement } from "./format";

export type JudgeDiscovery = (requirement: DiscoveryRequirement) => RequirementResult;
type Verdict = Omit<RequirementResult, "id">;

export const CHECK_IDS = checks.map(({ id }) => id);

const gradeInput = ({ target, seed, headers }: SuiteInput) => ({ mode: "live", target, seed, headers }) as const;

export const observeDiscovery = (input: SuiteInput, evidence: Evidence, send: Send): Promise<void> =>
  observe({ input: gradeInput(input), evidence, supplied: undefined, send, onStage() {} });

const holds = (passed: boolean, detail: string, exchange?: string): Verdict => ({
  verdict: passed ? "pass" : "fail",
  detail,
  exchange,
});
const untold = (detail: string): Verdict => ({ verdict: "fail", cause: "inconclusive", detail });

function fileVerdict(site: Site, surface: "llms.txt" | "agents.json" | "icp.json", must: "present" | "valid"): Verdict {
  const file = { "llms.txt": site.llms, "agents.json": site.agentsJson, "icp.json": site.icp }[surface];
  const { reply } = file;
  if (file.state === "undecided") return untold(file.reason);
  if (file.state === "found") return holds(true, `${reply.asked} is served and valid.`, reply.exchange.id);
  const served = reply.succeeded && !reply.isHtml && reply.size > 0 && !isCatchAll(reply, site.files.unknown);
  return holds(
    must === "present" && served,
    must === "present" && served ? `${reply.asked} is served.` : file.reason,
    reply.exchange.id,
  );
}

function contractVerdict(
  { search }: Site,
  requirement: DiscoveryRequirement & { kind: "surface" },
  validity: Verdict,
): Verdict {
  const { must, versionPrefix = "", minOperations = 0 } = requirement;
  if (!search.found) {
    const doubt = search.looks.find((look) => look.doubt)?.doubt;
    return doubt ? untold(doubt) : holds(false, "No OpenAPI document with operations was found.");
  }
  const { contract, reply } = search.found;
  const version = String(contract.root.at("openapi") ?? contract.root.at("swagger"));
  const count = contract.operations.length;
  if (must === "valid" && validity.verdict !== "pass") return validity;
  if (!version.startsWith(versionPrefix))
    return holds(false, `Its version is ${version}, which does not start with ${versionPrefix}.`, reply.exchange.id);
  const enough = count >= minOperations;
  return holds(
    enough,
    `${reply.asked} has ${count} operations${enough ? "" : `, fewer than ${minOperations}`}.`,
    reply.exchange.id,
  );
}

/** Judges the requirements that rest on a grade's discovery, from one such run in the evidence. */
export function discoveryJudge(input: SuiteInput, evidence: Evidence): JudgeDiscovery {
  const result = judgeLive(gradeInput(input), evidence);
  const site = survey(new Inquiry(evidence), gradeInput(input), undefined) as Site | string;

  function checkVerdict(id: string): Verdict {
    const check = result.checks.find((each) => each.id === id);
    if (!check) return holds(false, `There is no check "${id}".`);
    if (check.verdict === "inconclusive") return untold(check.summary);
    const detail =
      check.verdict === "not-applicable" ? `${id} does not apply, so it did not pass. ${check.summary}` : check.summary;
    return holds(check.verdict === "pass", detail, check.findings[0]?.exchange ?? check.evidence?.[0]);
  }

  function verdictOf(requirement: DiscoveryRequirement): Verdict {
    if (typeof site === "string") return { verdict: "fail", cause: "unreachable", detail: site };
    switch (requirement.kind) {
      case "surface":
        return requirement.surface === "openapi"
          ? contractVerdict(site, requirement, checkVerdict("spec-valid"))
          : fileVerdict(site, requirement.surface, requirement.must);
      case "check":
        return checkVerdict(requirement.check);
      case "ax-floor": {
        const points = result.ax?.points ?? 0;
        return holds(
          points >= requirement.minScore,
          `It has ${points} of 10 AX points, and needs ${requirement.minScore}.`,
        );
      }
      case "grade-floor":
        return result.grade
          ? holds(
              reaches(result.grade, requirement.minGrade),
              `Its grade is ${result.grade}, and must reach ${requirement.minGrade}.`,
            )
          : untold(result.notGraded ?? "It was not graded.");
    }
  }
  return (requirement) => ({ id: requirement.id, ...verdictOf(requirement) });
}
