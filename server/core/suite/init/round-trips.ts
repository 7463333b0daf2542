import type { JsonObject } from "@/lib/json";
import { pathParameters } from "../../grade/site/calls/sample";
import { intentOf } from "../../openapi/intent";
import type { Operation } from "../../openapi/model";
import { segmentsOf } from "../../openapi/words";
import type { Draft } from "../draft";
import { bodyOf, fieldOf, replyOf, statusOf } from "./steps";

/** The request of an operation, with these variables for its path's parameters. */
type Write = (operation: Operation, bound: Map<string, string>, id?: string) => JsonObject;

const collectionOf = (path: string) => /^(.*)\/\{[^{}/]+\}\/?$/.exec(path)?.[1];

/** For each resource that can be created: create, read, update, delete, and see that it is gone. */
export function roundTrips(
  operations: Operation[],
  write: Write,
  variableName: (wanted: string) => string,
): Draft["suggestions"] {
  const items = new Map<string | undefined, Operation[]>();
  for (const operation of operations) {
    const collection = collectionOf(operation.path);
    if (collection !== undefined) items.set(collection, [...(items.get(collection) ?? []), operation]);
  }
  return operations.flatMap((create) => {
    const members = items.get(create.path.replace(/\/$/, "")) ?? [];
    if (create.method !== "POST" || (members.length === 0 && intentOf(create) !== "create")) return [];
    const having = (method: string) => members.find((member) => member.method === method);
    const [read, update, remove] = [having("GET"), having("PATCH") ?? having("PUT"), having("DELETE")];
    const collection = segmentsOf(create.path).at(-1) ?? "";
    const parameter = members[0] && pathParameters(members[0]).at(-1);
    const variable = variableName(`new_${collection.replace(/\W+/g, "_")}_id`);
    const field = (parameter && fieldOf(replyOf(create)?.schema, parameter, collection)) ?? "id";
    const step = (operation: Operation, verb: string, more: JsonObject = {}) => {
      const own = operation === create ? undefined : pathParameters(operation).at(-1);
      const request = write(operation, new Map(own ? [[own.name, variable]] : []), `${verb} ${create.path}`);
      return { ...request, ...bodyOf(operation), expect: { status: statusOf(operation) }, ...more };
    };
    return {
      title: `A round trip on ${create.path}. It writes${remove ? "" : ", and the contract has no way to delete what it makes"}.`,
      requirements: [
        step(create, "create", parameter ? { capture: { [variable]: field } } : {}),
        read && step(read, "read"),
        update && step(update, "update"),
        remove && step(remove, "delete", { cleanup: true }),
        remove && read && step(read, "gone", { expect: { status: [404, 410] } }),
      ].filter((requirement) => requirement !== undefined),
    };
  });
}
