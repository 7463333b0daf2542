import { draftYaml } from "@/server/core/suite/draft";
import { planSuite } from "@/server/core/suite/plan";
import { runSuite } from "@/server/core/suite/run";
import { openRun } from "./transport";

/** Runs a written suite against a loopback server, after `edit` has had its text. */
export async function runDraft(draft, target = undefined, secrets = {}, edit = (text) => text) {
  const file = { name: "draft", bytes: Buffer.from(edit(draftYaml(draft))) };
  const plan = planSuite({ file, target, seed: 1, secret: (name) => secrets[name] });
  return (await runSuite(plan, openRun({ allow: ["127.0.0.1"] }).transport)).result;
}
