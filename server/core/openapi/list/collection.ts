import { nonNullShapeOf, type Shape } from "../shape";
import { keyOf, stemOf, vocabulary, wordsOf } from "../words";
import { type Envelope, envelopeOf, holdsRecords, isCollection, type Member } from "./envelope";
import type { Hints } from "./hints";

export interface Collection {
  itemsPath: string[];
  /** The property that gives a total or a way on. */
  continuation: string | undefined;
}

const MAX_DEPTH = 3;
/** An object with more properties of its own than this is a resource, whatever else it holds. */
const MAX_ENVELOPE_CONTENT = 4;
const PAYLOADS =
  vocabulary(`data items item results result value values records entries entry list rows elements content contents
  objects hits edges nodes resources collection members hydramember docs documents entities features response payload
  body embedded d`);

const isPayload = ({ name }: Member) => PAYLOADS.has(keyOf(name));

/** A page whose items are the values of a map. */
const isKeyedPayload = (member: Member) =>
  isPayload(member) &&
  member.shape.properties.size === 0 &&
  member.shape.subschema("additionalProperties") !== undefined;

function isAskedFor({ name }: Member, { nouns }: Hints): boolean {
  const noun = wordsOf(name).findLast((word) => !/^(?:list|set|summaries|infos?|details|ids|names|arns)$/.test(word));
  return noun !== undefined && nouns.includes(stemOf(noun));
}

/** The array that the envelope is there to carry, if it is an envelope and not a resource that holds an array. */
function itemsOf(envelope: Envelope, hints: Hints): Member | undefined {
  const { arrays, paging, summary, identified, content } = envelope;
  const asked = arrays.find((array) => isAskedFor(array, hints));
  const payload = arrays.find(isPayload);
  const records = arrays.filter(({ shape }) => holdsRecords(shape));
  const items = payload ?? asked ?? records[0] ?? arrays[0];
  if (!items) return undefined;
  const named = items === payload || items === asked;
  const small = content <= MAX_ENVELOPE_CONTENT;

  if (paging && (hints.paged || hints.listing)) return named || small ? items : undefined;
  if (paging) return small && (!identified || (named && !hints.single)) ? items : undefined;
  if (hints.paged) return !identified && (named || (small && records.length <= 1)) ? items : undefined;
  if (identified) return undefined;
  if (hints.listing) return (named && small) || (content === 0 && arrays.length === 1) ? items : undefined;
  if (arrays.length > 1 && (!named || records.length > 1)) return undefined;
  if (hints.single) return content === 0 && items === payload && keyOf(items.name) !== "items" ? items : undefined;
  if (content === 0) return named || summary || holdsRecords(items.shape) ? items : undefined;
  return items === asked && hints.plural && content <= 2 && holdsRecords(items.shape) ? items : undefined;
}

function innerOf({ objects, content, identified, arrays }: Envelope, hints: Hints): Member | undefined {
  if (identified) return undefined;
  if (content === 1 && arrays.length === 0) return objects[0];
  return content <= MAX_ENVELOPE_CONTENT && (hints.paged || hints.listing) ? objects.find(isPayload) : undefined;
}

function inVariants(shape: Shape, hints: Hints, depth: number): Collection | undefined {
  let first: Collection | undefined;
  for (const variant of shape.variants.slice(0, 4)) {
    const collection = collectionIn(nonNullShapeOf(variant), hints, depth + 1);
    if (!collection && !hints.paged && !hints.listing) return undefined;
    first ??= collection;
  }
  return first;
}

/** Finds the collection in a response's schema: bare, in an envelope, or in an envelope within another. */
export function collectionIn(shape: Shape, hints: Hints, depth = 0): Collection | undefined {
  if (isCollection(shape)) return { itemsPath: [], continuation: undefined };
  if (depth > MAX_DEPTH) return undefined;
  if (shape.properties.size === 0) return inVariants(shape, hints, depth);
  // Most answers are one resource, and this spares reading their properties.
  if (shape.properties.has("id") && !hints.paged && !hints.listing && shape.properties.size > 8) return undefined;

  const envelope = envelopeOf(shape);
  const continuation = envelope.paging ?? envelope.summary;
  const items = itemsOf(envelope, hints);
  if (items) return { itemsPath: [items.name], continuation };

  const keyed = envelope.paging && hints.paged ? envelope.objects.find(isKeyedPayload) : undefined;
  if (keyed) return { itemsPath: [keyed.name], continuation };

  const inner = innerOf(envelope, hints);
  const within = inner && collectionIn(inner.shape, envelope.paging ? { ...hints, paged: true } : hints, depth + 1);
  if (!inner || !within) return undefined;
  return {
    itemsPath: [inner.name, ...within.itemsPath],
    continuation: continuation ?? (within.continuation && `${inner.name}.${within.continuation}`),
  };
}
