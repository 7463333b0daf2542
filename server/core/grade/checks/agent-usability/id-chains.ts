import type { Operation } from "../../../openapi/model";
import { shapeOf } from "../../../openapi/shape";
import { isPlural, keyOf, segmentsOf, stemOf, vocabulary, wordsOf } from "../../../openapi/words";
import { fail, operationCheck, pass } from "../../check";
import { UNRESOLVED } from "../../contract/bodies";
import { named } from "../../contract/prose";

/** Where a caller works: configured once, not looked up for each call. */
const SCOPE =
  /^(?:owner|repo|repositor(?:y|ie)|org|organi[sz]ation|account|project|tenant|region|workspace|namespace|resourcegroup|enterprise|realm)s?$/;
/** A cloud's regions go by these names too; with an id, they are resources like any other. */
const PLACE = /^(?:location|zone)(?:name)?$/;
const IDS = vocabulary("id ids uuid guid sid gid uid pk arn sha identifier");
const HANDLES = vocabulary("name slug key number num no ref token code");
/** Values that a caller brings along, or picks from a well-known set. */
const KNOWN =
  vocabulary(`version api format ext extension locale lang language country currency date year month day week
  season time page type kind lat lon lng latitude longitude query search username email path`);

function isFixed(name: string, { parameters }: Operation): boolean {
  const schema = parameters.find((parameter) => parameter.in === "path" && parameter.name === name)?.schema;
  return (
    schema !== undefined && ["enum", "const", "default"].some((word) => shapeOf(schema).keyword(word) !== undefined)
  );
}

function needsLookUp(name: string, before: string, endsPath: boolean, operation: Operation): boolean {
  const words = wordsOf(name);
  const last = words.at(-1) ?? "";
  const suffixed = IDS.has(last) || HANDLES.has(last);
  const subject = suffixed ? words.slice(0, -1) : words;
  const noun = subject.length > 0 ? subject.join("").replace(/id$/, "") : keyOf(before);
  if (SCOPE.test(noun) || PLACE.test(keyOf(name))) return false;
  // A subscription that holds providers' resources is a cloud account.
  if (noun === "subscription" && /\/(?:providers|resourcegroups)\b/i.test(operation.path)) return false;
  if (IDS.has(last) || last === `${stemOf(keyOf(before))}id`) return true;
  if (KNOWN.has(subject.at(-1) ?? "")) return false;
  // The caller of a PUT chooses the name of what it puts.
  if (endsPath && operation.method === "PUT") return false;
  const collection = wordsOf(before).at(-1) ?? "";
  return suffixed ? isPlural(collection) || stemOf(collection) === stemOf(noun) : stemOf(collection) === stemOf(last);
}

function idsOf(operation: Operation): string[] {
  const segments = segmentsOf(operation.path);
  const ids = new Set<string>();
  for (const [index, segment] of segments.entries()) {
    if (!segment.includes("{")) continue;
    const previous = segments[index - 1] ?? "";
    const before = previous.includes("{") ? "" : previous;
    for (const [, name = ""] of segment.matchAll(/\{([^{}]+)\}/g)) {
      if (needsLookUp(name, before, index === segments.length - 1, operation)) ids.add(name);
    }
  }
  return [...ids];
}

export const idChains = operationCheck({
  id: "id-chains",
  category: "agent-usability",
  weight: 2,
  readiness: true,
  title: "Paths need at most one id",
  expected: "A path needs at most one id from an earlier call. Scopes such as owner, account or region do not count.",
  why: "Each further id is another call to make first, and another value to carry without a mistake.",
  fix: "Let the resource be reached by its own id alone, as in `/steps/{stepId}`.",
  failing: ["needs a chain of ids", "need a chain of ids"],
  judge(operation) {
    if (operation.path.indexOf("{") === operation.path.lastIndexOf("{")) return pass();
    const ids = idsOf(operation).filter((name) => !isFixed(name, operation));
    if (ids.length <= 1) return pass();
    if (operation.unresolved.includes("parameters")) return UNRESOLVED;
    return fail(`Its path needs ${ids.length} ids from earlier calls: ${named(ids)}.`);
  },
});
