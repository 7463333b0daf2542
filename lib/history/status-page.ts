import { z } from "zod";
import { RULE_IDS } from "../alerts/rules";
import { LETTERS } from "../grade/rubric";

/** A page shows the first of these that holds all its history. */
export const STATUS_SPANS = [30, 60, 90] as const;
export const STATUS_DAYS = Math.max(...STATUS_SPANS);
export const MAX_STATUS_PAGES = 20;
export const MAX_STATUS_MONITORS = 50;

const line = (most: number) =>
  z
    .string()
    .trim()
    .max(most, `is longer than ${most} characters`)
    .regex(/^\P{Cc}*$/u, "holds a control character");

export const statusPageFields = z.object({
  slug: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^(?=.{3,48}$)[a-z0-9]+(-[a-z0-9]+)*$/, "must be 3 to 48 letters and digits, with single hyphens between")
    .describe("The page is at /status/<slug>."),
  title: line(80).min(1, "is empty").describe("The page's heading."),
  description: line(300).default("").describe("A sentence below the heading."),
  published: z.boolean().default(true).describe("Whether anyone may see it; true unless given."),
  monitors: z
    .array(
      z.object({
        monitorId: z.guid().toLowerCase().describe("A monitor of the workspace."),
        name: line(80).min(1, "is empty").describe("What visitors see it called."),
      }),
    )
    .min(1, "names no monitor")
    .max(MAX_STATUS_MONITORS, `names more than ${MAX_STATUS_MONITORS} monitors`)
    .refine((all) => new Set(all.map(({ monitorId }) => monitorId)).size === all.length, "names a monitor twice")
    .describe("In the order shown."),
});

export const statusPageSchema = z.object({
  id: z.string(),
  slug: z.string(),
  url: z.string(),
  title: z.string(),
  description: z.string(),
  published: z.boolean(),
  monitors: z.array(z.object({ monitorId: z.string(), name: z.string() })),
});

const stateSchema = z.enum(["operational", "degraded", "down", "maintenance", "no-data"]);
const gradeSchema = z.object({ letter: z.enum(LETTERS), score: z.number() });

/** All that a visitor is told. It has no place for an address, an id, or anything that a target wrote. */
export const publicStatusSchema = z.object({
  title: z.string(),
  description: z.string(),
  at: z.string(),
  state: z.enum([...stateSchema.options, "partly-down"]),
  monitors: z.array(
    z.object({
      name: z.string(),
      state: stateSchema,
      uptime: z.number().nullable(),
      grade: gradeSchema.nullable(),
      days: z.array(
        z.object({
          at: z.string(),
          uptime: z.number().nullable(),
          maintenance: z.boolean(),
          grade: gradeSchema.nullable(),
        }),
      ),
    }),
  ),
  incidents: z.array(
    z.object({
      monitor: z.string(),
      rule: z.enum(RULE_IDS),
      openedAt: z.string(),
      closedAt: z.string().nullable(),
      recovered: z.boolean(),
    }),
  ),
});

export type StatusPage = z.output<typeof statusPageSchema>;
export type PublicStatus = z.output<typeof publicStatusSchema>;
export type PublicMonitor = PublicStatus["monitors"][number];
