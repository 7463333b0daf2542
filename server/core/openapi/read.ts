import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import type { BrokenReference, Contract, Dialect } from "./model";
import { compareText, type Node } from "./node";
import { openDocument } from "./open";
import { membersOf } from "./operations/members";
import { readOperations } from "./operations/operations";
import { brokenReferencesOf } from "./references";

/** Reads a contract from evidence alone. Throws a `Problem` when the exchange does not hold one. */
export function readContract(evidence: Evidence, exchange: Exchange): Contract {
  const { main, dialect } = openDocument(evidence, exchange);
  const { root } = main;
  const info = root.get("info").resolve();
  const version = info?.at("version");
  let broken: BrokenReference[] | undefined;
  return {
    dialect,
    root,
    title: info?.text("title"),
    version: typeof version === "number" ? String(version) : info?.text("version"),
    operations: readOperations(root, dialect),
    securitySchemes: securitySchemesOf(root, dialect),
    brokenReferences: () => (broken ??= brokenReferencesOf(main)),
  };
}

function securitySchemesOf(root: Node, dialect: Dialect): Map<string, Node> {
  const schemes =
    dialect === "2.0" ? root.get("securityDefinitions") : root.get("components").resolve()?.get("securitySchemes");
  const members = schemes ? membersOf(schemes).sort((a, b) => compareText(a.key, b.key)) : [];
  return new Map(members.map((scheme) => [scheme.key, scheme.resolve() ?? scheme]));
}
