import { sql } from "kysely";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { storedSuiteSchema } from "@/lib/suite/stored";
import { pinOf } from "../../core/suite/parse";
import { label } from "../monitors/fields";
import { inWorkspace } from "../monitors/workspace-lock";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { EXAMPLE_SPEC } from "./declaration";
import { fileText } from "./fields";
import { checkSuites, findSuite, monitorsRunning, storeSuites, suitesOf, viewOf } from "./store";

const MONITORS_NAMED = 20;

const digest = z.string().describe("Which suite: the hex SHA-256 that storing or listing it gave.");

export const createSuite = defineUseCase({
  name: "createSuite",
  description:
    "Stores a pinned spec or a suite under the digest of its exact bytes, for runs and monitors to name. " +
    "It never changes: an edited file is another suite. One with a credential written in it is refused.",
  effect: "writes",
  access: "workspace",
  route: "POST /suites",
  example: { specText: EXAMPLE_SPEC },
  input: z.strictObject({ specText: fileText.describe("The exact text of its JSON or YAML file, 1 MB at most.") }),
  output: storedSuiteSchema,
  async handler({ specText }, { runtime, actor: { workspaceId } }) {
    const checked = await checkSuites(runtime, workspaceId, [specText]);
    return inWorkspace(runtime.db, workspaceId, async (transaction) => {
      await storeSuites(transaction, workspaceId, checked, runtime.now());
      return viewOf(await findSuite(transaction, workspaceId, pinOf(Buffer.from(specText))));
    });
  },
});

function after(cursor: string) {
  const [, time, last] = /^(\d{1,14})_([0-9a-f]{64})$/.exec(cursor) ?? [];
  if (!last) throw new Problem("bad-input", "That cursor is not one that this list gave.");
  return sql<boolean>`(created_at, digest) < (${new Date(Number(time))}, ${last})`;
}

export const listSuites = defineUseCase({
  name: "listSuites",
  description: "Lists the workspace's stored suites, newest first. Versions of one name are listed side by side.",
  effect: "reads",
  access: "workspace",
  route: "GET /suites",
  input: z.object({
    search: label(200).optional().describe("Only those whose name holds this text, in any case."),
    ...PAGING,
  }),
  output: pageOf(storedSuiteSchema),
  async handler({ search, limit, cursor }, { runtime, actor }) {
    let query = suitesOf(runtime.db, actor.workspaceId);
    if (search) query = query.where(sql<boolean>`strpos(lower(name), lower(${search})) > 0`);
    if (cursor) query = query.where(after(cursor));
    const rows = await query
      .orderBy("created_at", "desc")
      .orderBy("digest", "desc")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(viewOf), limit, (last) => `${Date.parse(last.storedAt)}_${last.digest}`);
  },
});

export const getSuite = defineUseCase({
  name: "getSuite",
  description: "One stored suite: its environments, the secrets that it reads, and the monitors that run it.",
  effect: "reads",
  access: "workspace",
  route: "GET /suites/{digest}",
  input: z.object({ digest, withText: z.boolean().default(false).describe("Also give the whole text of its file.") }),
  output: storedSuiteSchema.extend({
    monitors: z.array(z.object({ id: z.string(), name: z.string() })).describe(`The first ${MONITORS_NAMED}.`),
    specText: z.string().optional(),
  }),
  async handler({ digest, withText }, { runtime: { db }, actor: { workspaceId } }) {
    const row = await findSuite(db, workspaceId, digest);
    const monitors = await monitorsRunning(db, workspaceId, row.digest).limit(MONITORS_NAMED).execute();
    return { ...viewOf(row), monitors, specText: withText ? Buffer.from(row.content).toString() : undefined };
  },
});

export const deleteSuite = defineUseCase({
  name: "deleteSuite",
  description: "Deletes a stored suite that no monitor runs. The receipts of its runs hold their own copy, and stay.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /suites/{digest}",
  input: z.object({ digest }),
  output: z.object({ digest: z.string(), name: z.string() }),
  handler: (given, { runtime, actor: { workspaceId } }) =>
    inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const { digest, name } = viewOf(await findSuite(transaction, workspaceId, given.digest));
      const user = await monitorsRunning(transaction, workspaceId, digest).executeTakeFirst();
      if (user) throw new Problem("conflict", `The monitor "${user.name}" runs this suite, so it cannot be deleted.`);
      await transaction
        .deleteFrom("suites")
        .where("workspace_id", "=", workspaceId)
        .where("digest", "=", digest)
        .execute();
      return { digest, name };
    }),
});
