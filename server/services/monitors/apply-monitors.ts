import { sql } from "kysely";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { formatCount, formatNumber } from "@/lib/format";
import { isObject, objectOf } from "@/lib/json";
import { MAX_APPLIED_MONITORS } from "@/lib/monitors/definition";
import { strictObject } from "../../core/suite/strict-object";
import { plainWords } from "../input-faults";
import { fileText } from "../suites/fields";
import { checkSuites, storeSuites } from "../suites/store";
import { defineUseCase } from "../use-case";
import { type Definition, definitionSchema } from "./definition";
import type { Blame } from "./faults";
import { reachOf } from "./permission";
import { isChange } from "./revise";
import { monitorsOf } from "./rows";
import { type Saving, saveMonitors } from "./save";
import { withoutStanding } from "./sent-back";
import { inWorkspace } from "./workspace-lock";

/** Among thousands, a position alone does not say which monitor is at fault. */
const namedDefinition = definitionSchema.superRefine(
  (given, { issues }) => {
    const { name } = objectOf(given);
    if (typeof name !== "string" || name === "") return;
    issues.forEach((issue, index) => {
      const { message } = z.core.util.finalizeIssue(issue, { error: plainWords }, z.config());
      issues[index] = { ...issue, message: `in ${JSON.stringify(name.slice(0, 150))}: ${message}` };
    });
  },
  { when: ({ issues }) => issues.length > 0 },
);

const isFewEnough = (list: unknown) => !Array.isArray(list) || list.length <= MAX_APPLIED_MONITORS;
const TOO_MANY = `holds more than the ${formatNumber(MAX_APPLIED_MONITORS)} monitors that can be applied at once`;

const input = strictObject({
  monitors: z
    .array(namedDefinition, "must be a list of monitors")
    .refine(isFewEnough, TOO_MANY)
    .describe("The monitors as they should be, 10,000 at most. A field that is left out goes back to its default."),
  suites: z
    .array(fileText)
    .max(100)
    .optional()
    .describe("The exact texts of suites to store first, so that these monitors can name their digests."),
  dryRun: z.boolean().default(false).describe("Check everything and say what would change, but change nothing."),
  prune: z.boolean().default(false).describe("Also delete the monitors that are not listed, with their history."),
  allowEmpty: z.boolean().default(false).describe("Let `prune` with an empty list delete every monitor."),
});

const output = z.object({
  dryRun: z.boolean(),
  created: z.array(z.string()).describe("Names, as in the other lists."),
  updated: z.array(z.object({ name: z.string(), fields: z.array(z.string()) })),
  deleted: z.array(z.string()),
  unchanged: z.number(),
  unlisted: z.number().describe("How many monitors were kept though they are not listed."),
});

export type Applied = z.output<typeof output>;

const blameAmong =
  (definitions: Definition[]): Blame =>
  ({ code, field, message }, index) => {
    const place = ["monitors", index, field].filter((part) => part !== undefined).join(".");
    return new Problem(code, `At ${place}, in ${JSON.stringify(definitions[index]?.name)}: ${message}`);
  };

function distinctNames(definitions: Definition[], blame: Blame): Set<string> {
  const names = new Set<string>();
  definitions.forEach(({ name }, index) => {
    if (names.has(name))
      throw blame({ code: "bad-input", field: "name", message: "An earlier monitor has the same name." }, index);
    names.add(name);
  });
  return names;
}

async function apply(
  saving: Saving,
  { monitors, dryRun, prune, allowEmpty }: z.output<typeof input>,
): Promise<Applied> {
  const { transaction, workspaceId, blame } = saving;
  const names = distinctNames(monitors, blame);
  const existing = await monitorsOf(transaction, workspaceId).orderBy("name").execute();
  const unlisted = existing.filter(({ name }) => !names.has(name));
  const deleted = prune ? unlisted : [];
  if (monitors.length === 0 && deleted.length > 0 && !allowEmpty) {
    throw new Problem(
      "bad-input",
      `No monitor is listed, so pruning would delete all that the workspace has (${formatCount(deleted.length, "monitor")}); if you mean that, add --allow-empty, or allowEmpty in a request.`,
    );
  }
  // First, so that what they free is there for the others.
  await transaction
    .deleteFrom("monitors")
    .where(sql<boolean>`id = any(${deleted.map(({ id }) => id)}::uuid[])`)
    .execute();

  const byName = new Map(existing.map((row) => [row.name, row]));
  const wishes = monitors.map((definition) => ({ definition, before: byName.get(definition.name) }));
  const changes = (await saveMonitors(saving, wishes)).filter(isChange);
  return {
    dryRun,
    created: changes.flatMap(({ before, after }) => (before ? [] : after.name)),
    updated: changes.flatMap(({ before, after, fields }) => (before ? { name: after.name, fields } : [])),
    deleted: deleted.map(({ name }) => name),
    unchanged: monitors.length - changes.length,
    unlisted: unlisted.length - deleted.length,
  };
}

export const applyMonitors = defineUseCase({
  name: "applyMonitors",
  description:
    "Creates and updates monitors by name to match a list, all or nothing. It deletes only with `prune`. " +
    "A monitor that already matches is not touched.",
  effect: "deletes",
  access: "workspace",
  route: "POST /monitors/apply",
  reachesOut: true,
  example: { monitors: [{ name: "Orders API", url: "https://api.example.com/health", every: "15m" }], dryRun: true },
  tidy: (given) =>
    isObject(given) && Array.isArray(given.monitors)
      ? { ...given, monitors: given.monitors.map(withoutStanding) }
      : given,
  input,
  output,
  async handler(wanted, { runtime, actor: { workspaceId } }) {
    const reach = await reachOf(runtime.transport, wanted.monitors);
    const suites = await checkSuites(runtime, workspaceId, wanted.suites ?? []);
    const blame = blameAmong(wanted.monitors);
    return inWorkspace(runtime.db, workspaceId, async (transaction, plan) => {
      // A dry run is the real one taken back, so the two cannot disagree.
      await sql`savepoint untouched`.execute(transaction);
      await storeSuites(transaction, workspaceId, suites, runtime.now());
      const applied = await apply({ runtime, transaction, workspaceId, plan, reach, blame }, wanted);
      if (wanted.dryRun) await sql`rollback to savepoint untouched`.execute(transaction);
      return applied;
    });
  },
});
