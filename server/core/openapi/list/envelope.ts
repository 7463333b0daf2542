import { compareText, type Node } from "../node";
import { nonNullShapeOf, once, type Shape } from "../shape";
import { keyOf, oncePerName, vocabulary } from "../words";

/** The properties of an object, sorted by what they would be in the envelope of a list. */
export interface Envelope {
  /** Arrays that could be the items. */
  arrays: Member[];
  /** Objects that could be a further envelope. */
  objects: Member[];
  /** A property that only a page has: a next link, a cursor, a total count. */
  paging: string | undefined;
  /** A property such as `total` or `count`, which a resource may have too. */
  summary: string | undefined;
  /** It has an id or a name of its own, as a resource does. */
  identified: boolean;
  /** How many properties are content of its own, those objects included. */
  content: number;
}

export interface Member {
  name: string;
  shape: Shape;
}

const PAGING = new RegExp(
  [
    "^(?:odata)?next(?:page|link|url|uri|href|offset|key|id|start|batch|results?|recordsurl)?(?:url|uri|link|number|key)?$",
    "^next.*(?:token|marker|cursor)$|nextlink$|cursors?$|^marker$|(?:page|continuation|pagination|paging|skip)token$",
    "^(?:has|is)(?:more|next|truncated|lastpage)|^more(?:items|results|available)?$|^truncated$|^continu(?:e|ation)$",
    "^(?:pagination|paging|pager|pageinfo|pagedetails|pagemeta|pageable|scrollid|lastevaluatedkey|resulthandle|offset)",
    "^total(?:count|results?|items?|records?|pages?|elements|entries|hits|rows|size|matches)(?:count)?$|^odatacount$",
    "^(?:page|pagenumber|currentpage|lastpage|pagecount|numpages|numfound|pagestotal|nbhits|resultcount|recordcount|startindex)$",
  ].join("|"),
);
const SUMMARY =
  /^(?:total|count|size|pages|summary|found|numresults|numberofresults|resultsizeestimate)$|^total|count$/;
const METADATA =
  vocabulary(`meta metadata responsemetadata links link self selflink href url uri kind etag object status
  statuscode code message msg success ok error apiversion version requestid traceid correlationid context odatacontext
  odatadeltalink took timedout timestamp copyright limit pagesize perpage maxresults maxitems itemsperpage start end skip
  first last prev previous prevpage previouspage firstpageuri previouspageuri firstid lastid after before query sort order
  filter jsonapi incompleteresults schema warning info nextsynctoken`);
const OUTCOME =
  /^odata|^(?:return|result|response|status|error|http)(?:code|message|reason|status|text)$|^is(?:error|success)|^stat$/;
/** Arrays that go along with the answer, and are not it. */
const ASIDES =
  vocabulary(`errors errormessages warnings links included includes facets aggregations unreachable failures
  unreachablelocations failedlocations notices sort filters`);
const IDENTITIES = vocabulary("id uuid guid sid sha arn name displayname title slug login username email createdat");
const CONTAINERS = vocabulary("meta metadata responsemetadata links info context");

type Kind = "paging" | "summary" | "identity" | "metadata" | "content";

const kindOf = oncePerName((name): Kind => {
  const key = keyOf(name);
  if (PAGING.test(key)) return "paging";
  if (SUMMARY.test(key) && !/(?:ac|dis)count$|price|amount|cost|tax/.test(key)) return "summary";
  if (IDENTITIES.has(key)) return "identity";
  return METADATA.has(key) || OUTCOME.test(key) ? "metadata" : "content";
});

/** An array of things, which a tuple, a vector of measurements and a run of bytes are not. */
export function isCollection(shape: Shape): boolean {
  if (!shape.types.includes("array") || shape.keyword("prefixItems") || shape.keyword("maxItems") === 1) return false;
  const items = shape.subschema("items");
  if (!items) return true;
  const item = nonNullShapeOf(items);
  return item.types[0] !== "number" && !["byte", "binary", "uint8"].includes(String(item.keyword("format")));
}

/** Whether its items are more than plain values. */
export function holdsRecords(collection: Shape): boolean {
  const items = collection.subschema("items");
  const type = items && nonNullShapeOf(items).types[0];
  return type === undefined || type === "object";
}

const sorted = (shape: Shape): [string, Node][] => [...shape.properties].sort(([a], [b]) => compareText(a, b));

/** Paging is often set apart, as in `meta.total` or `_links.next`. */
function pagingWithin(name: string, shape: Shape): string | undefined {
  if (!CONTAINERS.has(keyOf(name))) return undefined;
  const inner = sorted(shape).find(([member]) => kindOf(member) === "paging" || kindOf(member) === "summary");
  return inner && `${name}.${inner[0]}`;
}

export const envelopeOf = once((object: Shape): Envelope => {
  const envelope: Envelope = {
    arrays: [],
    objects: [],
    paging: undefined,
    summary: undefined,
    identified: false,
    content: 0,
  };
  for (const [name, schema] of sorted(object)) {
    const shape = nonNullShapeOf(schema);
    const kind = kindOf(name);
    if (isCollection(shape)) {
      // SCIM's `schemas` names the envelope's own type; elsewhere it may be the very thing listed.
      const aside = ASIDES.has(keyOf(name)) || (name === "schemas" && !holdsRecords(shape));
      if (!aside) envelope.arrays.push({ name, shape });
    } else if (kind === "paging") envelope.paging ??= name;
    else if (kind === "summary") envelope.summary ??= name;
    else if (kind === "metadata") envelope.paging ??= pagingWithin(name, shape);
    else if (!ASIDES.has(keyOf(name))) {
      envelope.content++;
      if (kind === "identity") envelope.identified = true;
      else if (shape.types[0] === "object") envelope.objects.push({ name, shape });
    }
  }
  return envelope;
});
