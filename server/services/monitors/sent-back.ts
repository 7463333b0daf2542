import { isObject } from "@/lib/json";
import { DEFINITION_FIELDS } from "./definition";
import { MONITOR_KINDS } from "./kinds/kinds";
import { monitorSchema } from "./view";

const STANDING = Object.keys(monitorSchema.shape).filter((name) => !(name in DEFINITION_FIELDS));

/** A monitor as it was read, and perhaps edited, becomes its definition. Anything else is left as it is. */
export function withoutStanding(given: unknown): unknown {
  const kind = isObject(given) && "id" in given && MONITOR_KINDS.find(({ name }) => name === given.kind);
  if (!kind) return given;
  const unwanted = [...STANDING];
  if (!("target" in kind.fields.shape)) unwanted.push("target");
  // Nobody asked for that pause, and sending it back must not make it the owner's.
  if (given.paused && given.pausedBy === "plan") unwanted.push("paused");
  return Object.fromEntries(Object.entries(given).filter(([name]) => !unwanted.includes(name)));
}
