import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "@/scripts/root.mjs";

const DOMAIN = ["server/core", "server/billing", "db", "lib"];
const ADAPTERS = ["server/trpc", "server/rest", "server/mcp", "server/worker", "server/cli", "server/runtime"];
const SERVER = [...ADAPTERS, "server/services", ...DOMAIN];

/** What each part may import besides itself. A new part has to be given its place here. */
const MAY_IMPORT = {
  app: ["components", ...SERVER],
  components: ["lib"],
  ...Object.fromEntries(ADAPTERS.map((adapter) => [adapter, SERVER])),
  "server/services": DOMAIN,
  "server/core": ["lib", "generated"],
  "server/billing": ["db", "lib"],
  db: ["lib"],
  lib: [],
};

/** Whose types a part may use besides. They leave nothing in the built code. */
const MAY_IMPORT_TYPES = { components: SERVER, lib: ["server/trpc"], "server/services": ["server/runtime"] };

const BANNED_PACKAGES = {
  "server/core": /^(next|next-auth|react|react-dom|pg|kysely|stripe|@trpc)(\/|$)/,
  components: /^(node:|(pg|kysely|undici)$)/,
  lib: /^(node:|(pg|kysely|undici)$)/,
};

const IMPORT = /^(?:import|export)( type)? [^;"`=]*?from "(.+?)"|^import "(.+?)"|\b(?:import|require)\(\s*"(.+?)"/gm;

const partOf = (path) => /^(?:server\/)?[^/]+/.exec(path)[0];

function isAllowed(file, specifier, typesOnly) {
  const part = partOf(file);
  if (!/^(\.|@\/)/.test(specifier)) return !BANNED_PACKAGES[part]?.test(specifier);
  const target = partOf(
    posix.join(specifier.startsWith("@/") ? "" : posix.dirname(file), specifier.replace(/^@\//, "")),
  );
  if (target === part || target === "package.json") return true;
  return Boolean(MAY_IMPORT[part]?.includes(target) || (typesOnly && MAY_IMPORT_TYPES[part]?.includes(target)));
}

const wrongImports = (file, source) =>
  [...source.matchAll(IMPORT)]
    .map(([, typesOnly, ...specifiers]) => [specifiers.find(Boolean), typesOnly])
    .filter(([specifier, typesOnly]) => !isAllowed(file, specifier, typesOnly))
    .map(([specifier]) => `${file} imports ${specifier}`);

describe("imports point one way", () => {
  it("throughout the product", () => {
    const files = ["app", "components", "db", "lib", "server"]
      .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((name) => `${top}/${name}`))
      .filter((file) => /(?<!\.test)\.tsx?$/.test(file));
    expect(files).toContain("server/core/evidence.ts");
    expect(files.map(partOf).filter((part) => !(part in MAY_IMPORT))).toEqual([]);
    expect(files.flatMap((file) => wrongImports(file, readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
  });

  it.each([
    ["server/core/a.ts", 'import { charge } from "@/server/billing/ledger";'],
    ["server/core/grade/a.ts", 'import {\n  charge,\n} from "../../billing/ledger";'],
    ["server/core/a.ts", 'import type { Database } from "@/db/tables";'],
    ["server/core/a.ts", 'const { headers } = await import("next/headers");'],
    ["server/billing/a.ts", 'export * from "@/server/core/attest";'],
    ["server/services/a.ts", 'import "@/server/trpc/router";'],
    ["server/cli/a.ts", 'import { api } from "@/e2e/api";'],
    ["components/a.tsx", 'import { grade } from "@/server/services/grade";'],
    ["lib/a.ts", 'import { readFileSync } from "node:fs";'],
  ])("refusing in %s: %j", (file, source) => {
    expect(wrongImports(file, source)).toHaveLength(1);
  });

  it("letting components take types from the server", () => {
    expect(wrongImports("components/a.tsx", 'import type { Router } from "@/server/trpc/router";')).toEqual([]);
  });
});
