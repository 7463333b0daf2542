import type { ContractDiff } from "@/lib/diff";
import type { Contract, Operation } from "../model";
import { matchOperations, serversLost } from "./addresses";
import { type Draft, finish } from "./changes";
import { compareRequestBodies } from "./content";
import { type Both, each } from "./pairing";
import { compareParameters } from "./parameters";
import { compareResponses } from "./responses";
import { RULES, SCHEMA_RULES } from "./rules";
import { type SchemaChange, SchemaGraph } from "./schema/graph";
import type { Scope } from "./scope";
import { compareOAuthFlows, compareSecurity } from "./security";
import { quoted } from "./wording";

function compareOperations(operations: Both<Operation>, contracts: Both<Contract>, scope: Scope): void {
  const [before, after] = operations;
  const places = each(operations, ({ node }) => node);
  if (
    scope.isUnknown(
      "operation",
      each(places, (node) => node.reference !== undefined),
      places,
    )
  )
    return;
  if (after.deprecated && !before.deprecated) {
    scope.report("operation-deprecated", "operation", "The operation is now deprecated.", places);
  }
  if (before.operationId && before.operationId !== after.operationId) {
    const now = after.operationId ? quoted(after.operationId) : "none";
    const message = `Its operationId changed from ${quoted(before.operationId)} to ${now}, which renames it in generated clients.`;
    scope.report("operation-id-changed", "operation", message, places);
  }
  compareParameters(operations, scope);
  compareRequestBodies(operations, scope);
  compareResponses(operations, scope);
  compareSecurity(operations, contracts, scope);
}

const draftOf = ({ direction, rule, use, path, message, places, moreOperations }: SchemaChange): Draft => ({
  rule: `${direction}-${rule}`,
  level: SCHEMA_RULES[rule][direction === "request" ? 0 : 1],
  operation: use.operation,
  where: path ? `${use.where}: ${path}` : use.where,
  message,
  places: [places[0] ?? use.places[0], places[1] ?? use.places[1]],
  ...(moreOperations > 0 && { moreOperations }),
});

/** What changed for a client of `before` that now talks to `after`. Pure and deterministic. */
export function diffContracts(before: Contract, after: Contract): ContractDiff {
  const contracts = [before, after] as const;
  const drafts: Draft[] = [];
  const graph = new SchemaGraph();
  const partial = new Set<Contract>();
  const scopeOf = (operation: string | null): Scope => ({
    report: (rule, where, message, places) =>
      drafts.push({ rule, level: RULES[rule], operation, where, message, places }),
    compareSchemas: (direction, where, schemas, places) =>
      graph.add(direction, schemas, { operation: operation ?? "", where, places }),
    isUnknown(where, [wasBroken, isBroken], places) {
      if (wasBroken) partial.add(before);
      if (isBroken) partial.add(after);
      const message = `It could not be compared in full, because a reference in the ${isBroken ? "new" : "old"} document did not resolve.`;
      if (wasBroken !== isBroken) this.report("operation-unresolved", where, message, places);
      return wasBroken || isBroken;
    },
  });

  const { pairs, removed, added } = matchOperations(contracts);
  const paths = each(contracts, ({ root }) => root.get("paths"));
  // A path item that is a broken reference has no operations to show, which does not mean that they were removed.
  const [oldUnread, newUnread] = each(
    paths,
    (all) => new Set(all.children().flatMap((item) => (item.resolve() ? [] : item.key))),
  );
  scopeOf(null).isUnknown("paths", [oldUnread.size > 0, newUnread.size > 0], paths);
  for (const { label, node, deprecated } of removed.filter(({ path }) => !newUnread.has(path))) {
    const message = `The ${deprecated ? "deprecated " : ""}operation was removed.`;
    scopeOf(label).report("operation-removed", "operation", message, [node, paths[1]]);
  }
  for (const { label, node } of added.filter(({ path }) => !oldUnread.has(path))) {
    scopeOf(label).report("operation-added", "operation", "The operation was added.", [paths[0], node]);
  }
  for (const pair of pairs) compareOperations(pair, contracts, scopeOf(pair[1].label));

  const servers = each(contracts, ({ root, dialect }) => root.get(dialect === "2.0" ? "host" : "servers"));
  for (const server of new Set(pairs.flatMap(serversLost))) {
    scopeOf(null).report("server-removed", "servers", `Operations are no longer offered at ${server}.`, servers);
  }
  compareOAuthFlows(contracts, scopeOf(null).report);

  const changes = finish(drafts.concat(graph.changes().map(draftOf)), contracts);
  const counts = { breaking: 0, warning: 0, compatible: 0 };
  for (const { level } of changes) counts[level]++;
  const broken = [...partial].flatMap((contract) => contract.brokenReferences().map(({ reference }) => reference));
  return { counts, changes, unresolved: [...new Set([...graph.unresolved, ...broken])].sort() };
}
