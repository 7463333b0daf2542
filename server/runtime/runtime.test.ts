import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { notesContract } from "@/e2e/fixtures/counted-api";
import { runCli } from "@/e2e/support/cli";
import { query, testDatabaseUrl } from "@/e2e/support/database";
import { testInstance } from "@/e2e/support/runtime";
import { temporaryDataDir } from "@/e2e/support/temporary-folder";
import { generateSigningKey, signerFrom } from "../core/signing";
import { publishedKeys } from "../services/receipts/keys";

const document = { text: JSON.stringify(notesContract()) };

test("instances that start together on an empty database and folder agree on one schema and one key", async () => {
  const shared = { DATABASE_URL: await testDatabaseUrl(), ASSAY_DATA_DIR: join(temporaryDataDir(), "new") };
  const instances = await Promise.all([testInstance(shared), testInstance(shared)]);
  for (const { runtime } of instances) expect((await publishedKeys(runtime)).keys).toHaveLength(1);
  expect(statSync(shared.ASSAY_DATA_DIR).mode & 0o777).toBe(0o700);
  expect(statSync(join(shared.ASSAY_DATA_DIR, "signing-key.pem")).mode & 0o777).toBe(0o600);
});

test("a running server signs with a rotated key, and the old one stays published", async () => {
  const { runtime, variables, run, call } = await testInstance();
  const signedBy = async () => (await call("getReceipt", await run("scoreDocument", { document }))).signature.kid;
  const before = await signedBy();
  const rotated = await runCli(["admin", "rotate-key"], { env: variables });
  const after = await signedBy();
  expect(after).not.toBe(before);
  expect(rotated).toMatchObject({ code: 0, stdout: expect.stringContaining(after) });
  const { keys } = await publishedKeys(runtime);
  expect(keys.map(({ kid }) => kid)).toEqual([after, before]);
  expect(keys[0]).toEqual(
    signerFrom(readFileSync(join(variables.ASSAY_DATA_DIR, "signing-key.pem"), "utf8")).publicKey,
  );
});

test("a key can be given on one line, and a wrong one is refused at start", async () => {
  const pem = generateSigningKey();
  const { runtime } = await testInstance({ ASSAY_SIGNING_KEY: pem.replaceAll("\n", "\\n") });
  expect((await runtime.signer()).publicKey).toEqual(signerFrom(pem).publicKey);
  await expect(testInstance({ ASSAY_SIGNING_KEY: "secret" })).rejects.toThrow(/^ASSAY_SIGNING_KEY does not hold/);
});

test("a database that cannot be used is named without its password", async () => {
  const url = new URL(await testDatabaseUrl());
  await query(url.href, "create table kysely_migration (name text primary key, timestamp text)");
  await query(url.href, "insert into kysely_migration values ('9999-future', '2999-01-01T00:00:00Z')");
  await expect(testInstance({ DATABASE_URL: url.href })).rejects.toThrow(/newer version of Assay/);
  url.pathname = "missing";
  url.password = "hunter2";
  await expect(testInstance({ DATABASE_URL: url.href })).rejects.toThrow(
    /^The database of DATABASE_URL cannot be reached: database "missing" does not exist\.$/,
  );
});
