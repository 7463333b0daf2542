import type { Operation } from "./model";
import { isTemplated, segmentsOf, vocabulary, wordsOf } from "./words";

/** What an operation says that it does. `list` and `read` change nothing; `act` is any other work. */
export type Intent = "list" | "read" | "create" | "act";

const VERBS: [Intent, ReadonlySet<string>][] = [
  ["list", vocabulary("list search query find filter browse enumerate scan")],
  ["read", vocabulary("get read fetch retrieve describe lookup show return view obtain")],
  ["create", vocabulary("create add insert new register place")],
  [
    "act",
    vocabulary(`accept activate analyse analyze append apply approve archive assign associate attach authenticate
      authorize batch bulk calculate cancel capture change check classify clear clone close compare complete compute
      confirm convert copy deactivate decline delete deploy deregister detach detect disable disassociate download edit
      enable estimate evaluate execute export extract generate grant import install invite invoke lock login logout mark
      merge modify move parse patch pause predict preview process publish purchase put refresh regenerate reject remove
      rename render reorder replace reset restart restore resume retry revoke rotate run save send set sign simulate
      start stop submit subscribe sync terminate test toggle transfer translate trigger unassign unlock unregister
      unsubscribe update upload upsert validate verify`),
  ],
];

const INTENTS = new Map(VERBS.flatMap(([intent, verbs]) => [...verbs].map((verb) => [verb, intent] as const)));

function intentOfVerb(verb: string | undefined, conjugated = false): Intent | undefined {
  if (verb === undefined) return undefined;
  const intent = INTENTS.get(verb);
  if (intent || !conjugated || !verb.endsWith("s")) return intent;
  return INTENTS.get(verb.slice(0, -1)) ?? INTENTS.get(verb.slice(0, -2)) ?? INTENTS.get(`${verb.slice(0, -3)}y`);
}

function intentOfName(name: string): Intent | undefined {
  const words = wordsOf(name);
  const intent = intentOfVerb(words[0]);
  return intent === "create" && (words.includes("update") || words.includes("replace")) ? "act" : intent;
}

/** The verb follows any prefix: `drive.files.list`, `repos/create-fork`, `Disks_List`, `GET_CreateQueue`. */
function intentOfId(id: string, method: string): Intent | undefined {
  const unprefixed = id.startsWith(`${method}_`) ? id.slice(method.length + 1) : id;
  const last = unprefixed.split(/[./:]|_(?=[A-Z])/).at(-1) ?? "";
  return intentOfName(last) ?? intentOfName(unprefixed);
}

function intentOfProse(text: string | undefined): Intent | undefined {
  if (text === undefined) return undefined;
  const opening = text.slice(0, 60).toLowerCase();
  if (/^\W*(?:create|add)s? (?:or|and|\/) (?:update|replace|edit)/.test(opening)) return "act";
  return intentOfVerb(/^(?:<p>)?\W*([a-z]+)/.exec(opening)?.[1], true);
}

function intentOfPath(path: string): Intent | undefined {
  const last = segmentsOf(path).at(-1)?.split(":").at(-1);
  return last === undefined || isTemplated(last) ? undefined : intentOfName(last);
}

type Named = Pick<Operation, "method" | "path" | "operationId" | "summary" | "description">;

/** Read from the first of its id, summary, path and description that opens with a known verb. */
export const intentOf = ({ method, path, operationId, summary, description }: Named): Intent | undefined =>
  (operationId === undefined ? undefined : intentOfId(operationId, method)) ??
  intentOfProse(summary) ??
  intentOfPath(path) ??
  intentOfProse(description) ??
  // Tools are often named for their service first: `slack_list_channels`.
  (method === "TOOL" ? intentOfVerb(wordsOf(path)[1]) : undefined);
