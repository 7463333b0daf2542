import { z } from "zod";
import { formatInterval, MAX_INTERVAL_SECONDS, parseInterval } from "@/lib/monitors/interval";
import { isTimeZone, type MaintenanceWindow, momentOf, WEEKDAYS } from "@/lib/monitors/maintenance";
import { strictObject } from "../../core/suite/strict-object";

/** A line that a person wrote, in the one spelling by which it is looked up. */
export const label = (most: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text, so put it in quotes") })
    .trim()
    .normalize()
    // A pasted no-break space must not make another name, which a prune would answer by deleting the first.
    .overwrite((text) => text.replace(/\p{Zs}/gu, " "))
    .min(1, "is empty")
    .max(most, `is longer than ${most} characters`)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "holds a line break or another control character");

/** Any text, so that a mistyped id is "not found" like any other. */
export const idOf = (what: string) =>
  z.string().describe(`Which ${what}: the \`id\` that creating or listing it gave.`);

export const isUuid = (id: string): boolean => z.regexes.guid.test(id);

const NOT_AN_INTERVAL = "must be a length of time with its unit, such as 30s, 5m or 1h";

export const interval = z.string(NOT_AN_INTERVAL).superRefine((text, context) => {
  const seconds = parseInterval(text);
  if (!seconds) context.addIssue(NOT_AN_INTERVAL);
  else if (seconds > MAX_INTERVAL_SECONDS) context.addIssue(`may be ${formatInterval(MAX_INTERVAL_SECONDS)} at most`);
});

const TIME_OF_DAY = /^(?:(?:[01]?\d|2[0-3]):[0-5]\d|24:00)$/;
const dateAndTime = z.iso.datetime({ local: true, offset: true });
/** The ISO check wants seconds wherever there is an offset; people leave them out. */
const isDateAndTime = (text: string) => dateAndTime.safeParse(text.replace(/(T\d\d:\d\d)(?=[Z+-])/, "$1:00")).success;

const time = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/^(\d{4}-\d\d-\d\d) /, "$1T").replace(/(T.*[+-]\d\d)(\d\d)$/, "$1:$2"));

export const maintenanceWindow: z.ZodType<MaintenanceWindow, MaintenanceWindow> = strictObject({
  days: z.array(z.enum(WEEKDAYS)).min(1).max(7).optional().describe("The days on which a weekly window starts."),
  from: time.describe("Its start: 22:00 for a weekly window, or 2027-03-01T22:00 for one that comes once."),
  to: time.describe("Its end, in the same form. A weekly window may end on the next day."),
  timeZone: z
    .string()
    .refine(isTimeZone, "is not a time zone such as Europe/Paris")
    .optional()
    .describe("Whose clocks the times are on, such as Europe/Paris; UTC unless given."),
}).superRefine((window, context) => {
  const { days, from, to, timeZone } = window;
  const fault = (end: string, message: string) => context.addIssue({ code: "custom", path: [end], message });
  for (const end of ["from", "to"] as const) {
    if (days && !TIME_OF_DAY.test(window[end])) fault(end, "must be a time of day such as 22:00, since there are days");
    if (!days && !isDateAndTime(window[end]))
      fault(end, "must be a date and time such as 2027-03-01T22:00, or a time of day with days");
  }
  if (context.issues.length > 0) return;
  if (days && from.padStart(5, "0") === to.padStart(5, "0"))
    fault("to", "is the same as the start; a whole day is 00:00 to 24:00");
  if (!days && momentOf(to, timeZone) <= momentOf(from, timeZone)) fault("to", "must be after the start");
});
