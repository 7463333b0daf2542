import type { Event } from "js-yaml";
import { isObject } from "@/lib/json";
import { MAX_ALIASED_VALUES } from "../limits";
import type { SyntaxFault } from "./json";
import { offsetsOf, type Place, type Scan } from "./places";
import { eventsOf, yamlLibrary } from "./yaml-events";

export function parseYaml(original: string): { text: string } & ({ value: unknown; scan: Scan } | SyntaxFault) {
  let text = original;
  const { CORE_SCHEMA, YAMLException, constructFromEvents, legacyMapTag, mergeTag } = yamlLibrary();
  try {
    const { events, text: indented } = eventsOf(original);
    text = indented;
    const documents = constructFromEvents(events, {
      source: text,
      // The legacy map takes any key, so that a placeholder such as `{{token}}` does not cost the whole document.
      schema: CORE_SCHEMA.withTags(mergeTag, legacyMapTag),
      json: true,
      maxTotalMergeKeys: MAX_ALIASED_VALUES,
    }).filter((document) => document !== null);
    if (documents.length > 1) {
      return { text, offset: text.lastIndexOf("\n---") + 1, reason: "the file holds more than one document" };
    }
    const scan: Scan = (root) => scanEvents(text, events, root);
    restoreVersions(documents[0], text, scan);
    return { text, value: documents[0] ?? null, scan };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { text, offset: error.mark?.position ?? 0, reason: error.reason };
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
  const { EVENT_ID, getScalarValue } = yamlLibrary();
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
