import { coversType } from "../media-type";
import type { Media, Operation, RequestBody } from "../model";
import { type Both, each } from "./pairing";
import type { Direction } from "./rules";
import type { Scope } from "./scope";

type Owner = Pick<RequestBody, "content" | "node">;

/** The most exact entry that serves a type. A document that promises no type, with a bare wildcard, matches any. */
function serving(content: Media[], type: string): Media | undefined {
  const covering = content.filter((media) => type === "*/*" || coversType(media.type, type));
  return covering.find((media) => media.type === type) ?? covering.find((media) => media.type !== "*/*") ?? covering[0];
}

export function compareContent(direction: Direction, where: string, owners: Both<Owner>, scope: Scope): void {
  const [before, after] = owners;
  const seen = new Set<string>();
  for (const old of before.content) {
    // A reply of one exact type still falls within the range that was promised.
    const now =
      serving(after.content, old.type) ??
      (direction === "response" ? after.content.find(({ type }) => coversType(old.type, type)) : undefined);
    if (seen.has(old.type)) continue;
    seen.add(old.type);
    if (!now) {
      scope.report(`${direction}-media-type-removed`, where, `The media type ${old.type} was removed.`, [
        old.node,
        after.node,
      ]);
      continue;
    }
    const within = before.content.length > 1 ? `${where} (${old.type})` : where;
    const places = [old.node, now.node] as const;
    scope.compareSchemas(direction, within, [old.schema, now.schema], places);
    if (old.itemSchema ?? now.itemSchema) {
      scope.compareSchemas(direction, `${within} item`, [old.itemSchema, now.itemSchema], places);
    }
  }
  for (const { type, node } of after.content.filter(({ type }) => !serving(before.content, type))) {
    scope.report(`${direction}-media-type-added`, where, `The media type ${type} was added.`, [before.node, node]);
  }
}

export function compareRequestBodies(operations: Both<Operation>, scope: Scope): void {
  const where = "request body";
  const places = each(operations, ({ requestBody, node }) => requestBody?.node ?? node);
  if (
    scope.isUnknown(
      where,
      each(operations, ({ unresolved }) => unresolved.includes("requestBody")),
      places,
    )
  )
    return;
  const [before, after] = each(operations, ({ requestBody }) => requestBody);
  if (before && after) {
    const now = after.required ? "required" : "optional";
    if (before.required !== after.required)
      scope.report(`request-body-became-${now}`, where, `The body became ${now}.`, places);
    compareContent("request", where, [before, after], scope);
  } else if (before) scope.report("request-body-removed", where, "The body was removed.", places);
  else if (after?.required) scope.report("required-request-body-added", where, "A required body was added.", places);
  else if (after) scope.report("request-body-added", where, "An optional body was added.", places);
}
