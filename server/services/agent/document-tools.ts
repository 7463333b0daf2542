import { z } from "zod";
import { CHANGE_LEVELS } from "@/lib/diff";
import { Problem } from "@/lib/errors";
import { PAGING, pageOf } from "../paging";
import { documentFields, documentOf } from "./document";
import { defineTool } from "./lab";

export const searchSpec = (local: boolean) =>
  defineTool({
    name: "searchSpec",
    description:
      "Finds operations in an OpenAPI document by words, tag or path, best match first, so that a large document need not be read whole.",
    effect: "reads",
    reachesOut: true,
    route: "POST /search-spec",
    example: { specUrl: "https://api.example.com/openapi.json", query: "list orders" },
    input: z.object({
      ...documentFields(local),
      query: z.string().max(200).optional().describe("Words that an operation's name or description must all have."),
      tag: z.string().max(200).optional().describe("Keep only operations with this tag."),
      path: z.string().max(500).optional().describe("Keep only operations whose path contains this."),
      limit: z
        .int()
        .min(1)
        .max(200)
        .optional()
        .describe("How many operations to return at most. Unless given, 10, or fewer long ones."),
    }),
    output: z.object({
      title: z.string().optional(),
      total: z.number().describe("How many operations match in all."),
      operations: z.array(
        z.object({
          method: z.string(),
          path: z.string(),
          operationId: z.string().optional(),
          summary: z.string().optional(),
          tags: z.array(z.string()),
          parameters: z.array(z.string()).describe("The first few; `?` marks an optional one."),
          hasBody: z.boolean(),
          list: z.boolean(),
          deprecated: z.boolean().optional(),
        }),
      ),
      tags: z.array(z.string()).optional().describe("The document's tags, when everything or nothing matched."),
    }),
    run: ({ query, tag, path, limit, ...document }, lab) =>
      lab.errand("search", { document: documentOf(document, local), query, tag, path, limit }),
  });

export const diffSpecs = (local: boolean) =>
  defineTool({
    name: "diffSpecs",
    description:
      "Compares two OpenAPI documents, and says for each change whether it breaks a client that was written against the old one. Breaking changes come first.",
    effect: "reads",
    reachesOut: true,
    route: "POST /diff-specs",
    cursorAfter: (cursor, count) => String(Number(cursor ?? 0) + count),
    example: {
      old: { specUrl: "https://api.example.com/openapi.json" },
      new: { specUrl: "https://staging.example.com/openapi.json" },
    },
    input: z.object({
      old: z.strictObject(documentFields(local)).describe("The document that clients were written against."),
      new: z.strictObject(documentFields(local)).describe("The document that is to replace it."),
      level: z.enum(CHANGE_LEVELS).optional().describe("Keep only the changes of this severity."),
      ...PAGING,
    }),
    output: pageOf(
      z.object({
        level: z.enum(CHANGE_LEVELS),
        rule: z.string(),
        operation: z.string().nullable(),
        where: z.string(),
        message: z.string(),
      }),
    ).extend({
      breaking: z.boolean(),
      summary: z.string(),
      counts: z.object({ breaking: z.number(), warning: z.number(), compatible: z.number() }),
      unresolved: z
        .number()
        .describe("References that did not resolve, so that what lies behind them was not compared."),
    }),
    run({ level, limit, cursor = "0", ...sides }, lab) {
      if (!/^\d{1,9}$/.test(cursor))
        throw new Problem("bad-input", "The request is not valid at cursor (give a `nextCursor`).");
      const documents = { old: documentOf(sides.old, local, "old."), new: documentOf(sides.new, local, "new.") };
      return lab.errand("diff", { ...documents, level, limit, offset: Number(cursor) });
    },
  });
