import { planOutcome } from "../core/outcome/plan";
import { type OutcomeRequest, outcomeRequestSchema } from "../core/outcome/request";
import { runOutcome } from "../core/outcome/run";
import { junitXml } from "../core/render/junit";
import { outcomeMarkdown, outcomeText } from "../core/render/outcome";
import { exactJson } from "../core/suite/exact-json";
import { invalidFile } from "../core/suite/invalid-file";
import { readStrictFile } from "../core/suite/strict-file";
import { createTransport } from "../core/transport/transport";
import { namedOrigins } from "./documents";
import { readInput } from "./files";
import { type ReporterOptions, Reporters } from "./reporters";

async function readRequest(path: string): Promise<OutcomeRequest> {
  const { name, bytes } = await readInput(path);
  const file = readStrictFile(bytes, name, "an outcome request");
  // As doubles, like the same request over REST.
  const { data, error } = outcomeRequestSchema.safeParse(JSON.parse(exactJson(file.value ?? null)));
  if (data) return data;
  throw invalidFile(`${name} is not a valid outcome request`, error, file.lineOf);
}

export async function outcome(path: string, options: ReporterOptions): Promise<number> {
  const reporters = new Reporters(options, [path]);
  const run = await reporters.during(async () => {
    const plan = planOutcome(await readRequest(path));
    const transport = createTransport({ allow: namedOrigins(...plan.calls.map(({ url }) => url)) });
    return runOutcome(plan, transport).finally(transport.close);
  });
  const { result } = run;
  const isVerified = result.verdict === "VERIFIED";
  const testCase = {
    name: result.goal,
    outcome: isVerified ? undefined : ("failure" as const),
    message: result.summary,
  };
  await reporters.publish(
    {
      text: ({ colour }) => outcomeText(result, colour),
      md: () => outcomeMarkdown(result),
      json: ({ indent }) => JSON.stringify(result, null, indent),
      junit: () => junitXml("assay", [{ name: "outcome", cases: [testCase] }]),
    },
    run,
  );
  return isVerified ? 0 : 1;
}
