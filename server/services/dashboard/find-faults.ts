import { z } from "zod";
import { definitionSchema, kindOf } from "../monitors/definition";
import { callOf, permissionFault, permissionsOf, reachOf } from "../monitors/permission";
import { defineUseCase } from "../use-case";

/** In place of the library's wording, which is for programmers. */
const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "too_big") return `may be ${issue.maximum} at most`;
  if (issue.code === "too_small")
    return issue.origin === "number"
      ? `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`
      : "is empty";
  if (issue.code === "invalid_format" && issue.format === "url") return "must start with https:// or http://";

  // A field that several kinds have is a union of theirs.
  if (issue.code === "invalid_union") return issue.errors[0]?.[0]?.message;
  if (issue.code === "invalid_key") return issue.issues[0]?.message;
  if (issue.code !== "invalid_type") return undefined;
  return { number: "must be a number", int: "must be a whole number" }[String(issue.expected)];
};

/** Text where a number belongs is refused in the words of a suite's file, but a form has no quotes or variables. */
const forAForm = (message: string) => (message.includes("without quotes") ? "must be a number" : message);

export const findMonitorFaults = defineUseCase({
  name: "findMonitorFaults",
  description: "Says where a monitor's definition is at fault, so that a form can show each fault by its field.",
  // It changes nothing, but what reads is sent in an address, where a definition has no room.
  effect: "writes",
  access: "workspace",
  input: z.object({ definition: z.record(z.string(), z.unknown()).describe("As `createMonitor` takes it.") }),
  output: z.array(z.object({ place: z.string(), message: z.string() })),
  async handler({ definition }, { runtime, actor }) {
    const { data, error } = definitionSchema.safeParse(definition, { error: plainWords });
    if (!data) return error.issues.map(({ path, message }) => ({ place: path.join("."), message: forAForm(message) }));
    const permissions = await permissionsOf(runtime.db, actor.workspaceId, await reachOf(runtime.transport, [data]));
    const fault = permissionFault(callOf(data, permissions), permissions);
    return fault ? [{ place: fault.field ?? kindOf(data).kind.key, message: fault.message }] : [];
  },
});
