import type { Event } from "js-yaml";
import { isObject } from "@/lib/json";
import { MAX_ALIASED_VALUES, MAX_DEPTH } from "../limits";
import type { SyntaxFault } from "./json";
import { offsetsOf, type Place, type Scan } from "./places";

// Required on first use: most documents are JSON, and a command should not pay for a parser that it does not need.
const library = (): typeof import("js-yaml") => require("js-yaml");

export function parseYaml(text: string): { value: unknown; scan: Scan } | SyntaxFault {
  const { CORE_SCHEMA, YAMLException, constructFromEvents, mergeTag, parseEvents } = library();
  try {
    // Past our own limit, so that JSON and YAML are refused at the same depth and in the same words.
    const events = parseEvents(text, { maxDepth: MAX_DEPTH * 2 });
    const documents = constructFromEvents(events, {
      source: text,
      schema: CORE_SCHEMA.withTags(mergeTag),
      json: true,
      maxTotalMergeKeys: MAX_ALIASED_VALUES,
    }).filter((document) => document !== null);
    if (documents.length > 1) {
      return { offset: text.lastIndexOf("\n---") + 1, reason: "the file holds more than one document" };
    }
    const scan: Scan = (root) => scanEvents(text, events, root);
    restoreVersions(documents[0], text, scan);
    return { value: documents[0] ?? null, scan };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { offset: error.mark?.position ?? 0, reason: error.reason };
  }
}

/** `version: 1.10` is a number to YAML, but its author meant the text. */
function restoreVersions(document: unknown, text: string, scan: Scan): void {
  if (!isObject(document) || !(document.openapi ?? document.swagger)) return;
  const fields = [
    [document, "openapi", "/openapi"],
    [document, "swagger", "/swagger"],
    [document.info, "version", "/info/version"],
  ] as const;
  for (const [owner, key, pointer] of fields) {
    if (!isObject(owner) || typeof owner[key] !== "number") continue;
    const offset = offsetsOf([pointer], scan).get(pointer) ?? 0;
    const written = /^\w+["']?\s*:\s*([\w.+-]+)/.exec(text.slice(offset, offset + 200))?.[1];
    owner[key] = Number(written) === owner[key] ? written : String(owner[key]);
  }
}

/** Finds places in the events that the value was built from, so that the text is parsed only once. */
function scanEvents(text: string, events: Event[], root: Place): void {
  const { EVENT_ID, getScalarValue } = library();
  const { DOCUMENT, MAPPING, SEQUENCE, SCALAR, ALIAS, POP } = EVENT_ID;
  let at = 0;

  function startOf(event: Event): number {
    if (event.type === SCALAR) return event.valueStart;
    if (event.type === ALIAS) return event.anchorStart;
    return event.type === MAPPING || event.type === SEQUENCE ? event.start : -1;
  }

  function scanNode(place: Place | undefined): void {
    const { type } = events[at++] as Event;
    if (type !== MAPPING && type !== SEQUENCE) return;
    const wanted = place?.children;
    for (let index = 0; (events[at] as Event).type !== POP; index++) {
      const first = events[at] as Event;
      let member: Place | undefined;
      if (type === SEQUENCE) member = wanted?.get(String(index));
      else {
        if (first.type === SCALAR) member = wanted?.get(getScalarValue(text, first));
        scanNode(undefined);
      }
      if (member) member.offset = startOf(first);
      scanNode(member);
    }
    at++;
  }

  while (at < events.length) {
    const { type } = events[at] as Event;
    if (type === DOCUMENT || type === POP) at++;
    else scanNode(root);
  }
}
