import type { z } from "zod";
import { strictObject } from "../../core/suite/strict-object";
import { checkedInput } from "../input-faults";
import { defineUseCase } from "../use-case";
import { DEFINITION_FIELDS, type Definition, definitionSchema } from "./definition";
import { idOf } from "./fields";
import { definitionOf, findMonitor } from "./rows";
import { saveOne } from "./save-one";
import { withoutStanding } from "./sent-back";
import { monitorSchema } from "./view";

const { name, ...clearable } = DEFINITION_FIELDS;

const nullable = Object.fromEntries(
  Object.entries(clearable).map(([key, field]) => [key, field.nullish().describe(field.description ?? "")]),
) as { [Key in keyof typeof clearable]: z.ZodOptional<z.ZodNullable<(typeof clearable)[Key]>> };

function patched(before: Definition, patch: object): Definition {
  const merged = { ...before, ...Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined)) };
  return checkedInput(
    definitionSchema,
    Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)),
  );
}

export const updateMonitor = defineUseCase({
  name: "updateMonitor",
  description:
    "Changes the given fields of a monitor and leaves the others; null clears one. `paused` pauses or resumes it. " +
    "Its history is kept.",
  effect: "writes",
  access: "workspace",
  route: "PATCH /monitors/{monitorId}",
  reachesOut: true,
  example: { paused: true },
  tidy: withoutStanding,
  input: strictObject({
    monitorId: idOf("monitor"),
    name: name.optional().describe("A new name, unique in the workspace."),
    ...nullable,
  }),
  output: monitorSchema,
  handler: ({ monitorId, ...patch }, { runtime, actor }) =>
    saveOne(runtime, actor.workspaceId, async (db) => {
      const before = await findMonitor(db, actor.workspaceId, monitorId);
      return { before, definition: patched(definitionOf(before), patch), resume: patch.paused === false };
    }),
});
