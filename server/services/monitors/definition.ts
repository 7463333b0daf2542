import { z } from "zod";
import { alertRulesSchema } from "@/lib/alerts/rules";
import { strictObject } from "../../core/suite/strict-object";
import { plainWords } from "../input-faults";
import { addressesOf, type Input, keyInQuery } from "./addresses";
import { interval, label, maintenanceWindow } from "./fields";
import type { MonitorKind } from "./kinds/kind";
import { MONITOR_KINDS } from "./kinds/kinds";

const KINDS: readonly MonitorKind[] = MONITOR_KINDS;

type Shapes = (typeof MONITOR_KINDS)[number]["fields"]["shape"];
type FieldOf<Shape, Name> = Shape extends unknown ? (Name extends keyof Shape ? Shape[Name] : never) : never;
type NamesOf<Shape> = Shape extends unknown ? keyof Shape : never;

/** Every kind's fields side by side. One that several kinds have is left for the monitor's own kind to refuse. */
function fieldsOfKinds() {
  const shape: Record<string, z.ZodType> = {};
  for (const [name, field] of KINDS.flatMap(({ fields }) => Object.entries<z.ZodType>(fields.shape)))
    shape[name] = (shape[name]?.or(field).catch((refused?: { value: unknown }) => refused?.value) ?? field)
      .optional()
      .describe(field.description ?? "");
  return shape as { [Name in NamesOf<Shapes>]: z.ZodOptional<FieldOf<Shapes, Name>> };
}

export const KIND_FIELDS = fieldsOfKinds();

export const DEFINITION_FIELDS = {
  name: label(150).describe("Unique in the workspace. A monitors file finds its monitors by name."),
  ...KIND_FIELDS,
  every: interval
    .optional()
    .describe("How often it runs, such as 30s, 5m or 1h. Unless given, 5m or as often as the plan allows."),
  tags: z
    .array(label(50))
    .max(20)
    .overwrite((tags) => [...new Set(tags)])
    .optional()
    .describe("Words to find it by."),
  paused: z.boolean().optional().describe("A paused monitor does not run, and keeps its history."),
  credential: label(100).optional().describe("The name of the workspace's credential to call the API with."),
  maintenance: z.array(maintenanceWindow).max(20).optional().describe("Windows of time in which it does not run."),
  alerts: alertRulesSchema.optional().describe("Its alert rules, where they differ from the usual ones."),
};

const kindsNamedBy = (given: Input) => KINDS.filter(({ key }) => given[key] !== undefined);

const inputFor = ({ fields }: MonitorKind, given: Input): Input =>
  Object.fromEntries(
    Object.keys(fields.shape).flatMap((name) => (given[name] === undefined ? [] : [[name, given[name]]])),
  );

/** The kind of a definition that has been checked, and its fields of that kind. */
export function kindOf(definition: Input): { kind: MonitorKind; input: Input } {
  const kind = kindsNamedBy(definition)[0] as MonitorKind;
  return { kind, input: inputFor(kind, definition) };
}

/** Holds a flat definition to the one kind that it names. */
export function ofOneKind(given: Input, context: z.RefinementCtx): void {
  if (context.issues.length > 0) return;
  const fault = (path: PropertyKey[], message: string) => context.addIssue({ code: "custom", path, message });
  const [kind, other] = kindsNamedBy(given);
  if (!kind) fault([], `needs ${KINDS.map(({ key, name }) => `"${key}" for a ${name} monitor`).join(" or ")}`);
  else if (other) fault([other.key], `cannot be given with "${kind.key}": a monitor is of one kind`);
  if (!kind || other) return;

  const input = inputFor(kind, given);
  for (const name of Object.keys(KIND_FIELDS))
    if (given[name] !== undefined && !(name in input)) fault([name], `is not a field of a ${kind.name} monitor`);
  for (const { path, message } of kind.fields.safeParse(input, { error: plainWords }).error?.issues ?? [])
    fault(path, message);
  for (const { field, text } of addressesOf(kind, input)) {
    const leak = keyInQuery(text);
    if (leak) fault([field], leak);
  }
}

/** The same in a file, REST, MCP and the form. */
export const definitionSchema = strictObject(DEFINITION_FIELDS).superRefine(ofOneKind);

export type Definition = z.output<typeof definitionSchema>;
