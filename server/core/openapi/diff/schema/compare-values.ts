import { type Both, each } from "../pairing";
import type { SchemaRule } from "../rules";
import { listed, shortened } from "../wording";
import type { Findings } from "./findings";
import type { Limit } from "./limits";
import type { Variant } from "./variants";

/** Each format, and those that hold all of its values. */
const WIDER_FORMATS = new Map([
  ["int32", ["int64", "double"]],
  ["float", ["double"]],
  ["uri", ["uri-reference", "iri", "iri-reference"]],
  ["email", ["idn-email"]],
  ["hostname", ["idn-hostname"]],
]);

function compareEnums(variants: Both<Variant>, { report }: Findings): void {
  const [before, after] = each(variants, ({ values }) => values && new Set(values));
  if (!before && !after) return;
  const places = each(variants, ({ schema }) => schema.place("enum"));
  if (!before) report("enum-added", `It is now limited to ${listed([...(after ?? [])])}.`, places);
  else if (!after) report("enum-removed", `It is no longer limited to ${listed([...before])}.`, places);
  else {
    const removed = [...before].filter((value) => !after.has(value));
    const added = [...after].filter((value) => !before.has(value));
    if (removed.length > 0) report("enum-value-removed", `It can no longer be ${listed(removed)}.`, places);
    if (added.length > 0) report("enum-value-added", `It can now also be ${listed(added)}.`, places);
  }
}

const isMultiple = (a: Limit, b: Limit) => Number.isInteger(Number((Number(a.text) / Number(b.text)).toPrecision(12)));

function ruleFor(name: string, [before, after]: Both<Limit | undefined>): SchemaRule {
  if (name === "pattern" || name === "format") {
    if (!before || !after) return `${name}-${before ? "removed" : "added"}`;
    if (name === "format" && WIDER_FORMATS.get(before.text)?.includes(after.text)) return "format-widened";
    if (name === "format" && WIDER_FORMATS.get(after.text)?.includes(before.text)) return "format-narrowed";
    return `${name}-changed`;
  }
  if (!before || !after) return before ? "bound-loosened" : "bound-tightened";
  if (before.strictness === undefined || after.strictness === undefined) {
    return isMultiple(after, before)
      ? "bound-tightened"
      : isMultiple(before, after)
        ? "bound-loosened"
        : "bound-changed";
  }
  const isTighter = after.strictness === before.strictness ? after.exclusive : after.strictness > before.strictness;
  return isTighter ? "bound-tightened" : "bound-loosened";
}

/** Enums, bounds, patterns and formats. */
export function compareValues(variants: Both<Variant>, findings: Findings): void {
  compareEnums(variants, findings);
  const [before, after] = variants;
  if (before.limits.size + after.limits.size === 0) return;
  for (const name of new Set([...before.limits.keys(), ...after.limits.keys()])) {
    const limits = each(variants, (variant) => variant.limits.get(name));
    // Integer and number formats are named apart, and the change of type is already reported.
    if (limits[0]?.text === limits[1]?.text || (name === "format" && before.type !== after.type)) continue;
    const [was, is] = each(limits, (limit) => (limit ? shortened(limit.text) : "none"));
    const places = each(variants, (variant) => variant.schema.place(variant.limits.get(name)?.keyword));
    findings.report(ruleFor(name, limits), `Its ${name} changed from ${was} to ${is}.`, places);
  }
}
