import type { Requirement } from "./format";
import { onlyReads } from "./request";
import { variablesIn } from "./variables";

/** Requirements in order, with neighbouring reads that share no capture grouped to run side by side. */
export function batchesOf(requirements: Requirement[]): Requirement[][] {
  const batches: Requirement[][] = [];
  let open: { members: Requirement[]; used: Set<string>; captured: Set<string> } | undefined;
  for (const requirement of requirements) {
    if (requirement.kind !== "endpoint" || !onlyReads(requirement)) {
      batches.push([requirement]);
      open = undefined;
      continue;
    }
    const used = variablesIn(requirement);
    const captured = Object.keys(requirement.capture ?? {});
    const current = open;
    if (
      !current ||
      [...used, ...captured].some((name) => current.captured.has(name)) ||
      captured.some((name) => current.used.has(name))
    ) {
      open = { members: [], used: new Set(), captured: new Set() };
      batches.push(open.members);
    }
    open?.members.push(requirement);
    for (const name of used) open?.used.add(name);
    for (const name of captured) open?.captured.add(name);
  }
  return batches;
}
