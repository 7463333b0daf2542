import { z } from "zod";
import { statusPageFields, statusPageSchema } from "@/lib/history/status-page";
import { isUuid } from "../../monitors/fields";
import { defineUseCase } from "../../use-case";
import { noSuchPage, readPages, writePage } from "./store";

const pageId = z.string().max(100).describe("The status page's id.");

export const listStatusPages = defineUseCase({
  name: "listStatusPages",
  description: "The workspace's status pages, published or not.",
  effect: "reads",
  access: "workspace",
  input: z.object({}),
  output: z.object({ items: z.array(statusPageSchema), mayChange: z.boolean() }),
  handler: async (_input, { runtime, actor }) => ({
    items: await readPages(runtime, actor.workspaceId),
    mayChange: actor.via === "session" && actor.role === "owner",
  }),
});

export const listStatusChoices = defineUseCase({
  name: "listStatusChoices",
  description: "The id and name of every monitor that a status page could show.",
  effect: "reads",
  access: "workspace",
  input: z.object({}),
  output: z.array(z.object({ id: z.string(), name: z.string() })),
  handler: (_input, { runtime, actor }) =>
    runtime.db
      .selectFrom("monitors")
      .select(["id", "name"])
      .where("workspace_id", "=", actor.workspaceId)
      .orderBy("name")
      .execute(),
});

export const createStatusPage = defineUseCase({
  name: "createStatusPage",
  description: "Makes a public page of chosen monitors' state, uptime, grades and incidents.",
  effect: "writes",
  access: "owner",
  input: statusPageFields,
  output: statusPageSchema,
  handler: (fields, { runtime, actor }) => writePage(runtime, actor.workspaceId, fields),
});

export const updateStatusPage = defineUseCase({
  name: "updateStatusPage",
  description: "Replaces a status page's address, words and monitors.",
  effect: "writes",
  access: "owner",
  // With no default for `published`, a change of wording cannot publish a page by accident.
  input: statusPageFields.extend({ pageId, published: z.boolean().describe("Whether anyone may see it.") }),
  output: statusPageSchema,
  handler: ({ pageId, ...fields }, { runtime, actor }) => writePage(runtime, actor.workspaceId, fields, pageId),
});

export const publishStatusPage = defineUseCase({
  name: "publishStatusPage",
  description: "Publishes a status page, or takes it down at once and keeps its address.",
  effect: "writes",
  access: "owner",
  input: z.object({ pageId, published: z.boolean().describe("Whether anyone may see it.") }),
  output: z.object({ published: z.boolean() }),
  async handler({ pageId, published }, { runtime, actor }) {
    const update = runtime.db
      .updateTable("status_pages")
      .set({ published })
      .where("id", "=", pageId)
      .where("workspace_id", "=", actor.workspaceId);
    if (!isUuid(pageId) || !(await update.returning("id").executeTakeFirst())) throw noSuchPage();
    return { published };
  },
});

export const deleteStatusPage = defineUseCase({
  name: "deleteStatusPage",
  description: "Deletes a status page and frees its address. Its monitors stay.",
  effect: "deletes",
  access: "owner",
  input: z.object({ pageId }),
  output: z.object({ deleted: z.literal(true) }),
  async handler({ pageId }, { runtime, actor }) {
    const removal = runtime.db
      .deleteFrom("status_pages")
      .where("id", "=", pageId)
      .where("workspace_id", "=", actor.workspaceId);
    if (!isUuid(pageId) || !(await removal.returning("id").executeTakeFirst())) throw noSuchPage();
    return { deleted: true as const };
  },
});
