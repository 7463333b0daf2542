import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { removeDataDir, temporaryDataDir } from "@/e2e/support/temporary-folder";
import { findInstallations } from "./installations";

it("finds each whole, supported installation once, newest first", () => {
  const parent = temporaryDataDir();
  onTestFinished(() => removeDataDir(parent));
  /** A stand-in that only tells its version. */
  function installed(version, programs = ["postgres", "initdb"]) {
    const bin = join(parent, version);
    mkdirSync(bin);
    for (const program of programs) {
      writeFileSync(join(bin, program), `#!/bin/sh\necho "postgres (PostgreSQL) ${version}"\n`, { mode: 0o755 });
    }
    return bin;
  }
  const [debian, beta, broken] = [installed("15.8 (Debian 15.8-1)"), installed("18beta1"), installed("17.0")];
  chmodSync(join(broken, "postgres"), 0o644);
  const linked = installed("linked", []);
  symlinkSync(join(debian, "postgres"), join(linked, "postgres"));
  const folders = [
    linked,
    debian,
    installed("9.6.24"),
    installed("16.1", ["postgres"]),
    broken,
    beta,
    join(parent, "no"),
  ];

  expect(findInstallations({}, folders)).toEqual([
    { bin: expect.stringContaining(beta), major: 18 },
    { bin: expect.stringContaining(debian), major: 15 },
  ]);
});
