import { expect, it } from "vitest";
import { query, testDatabaseUrl } from "./database";

it("gives each caller an empty database of its own", async () => {
  const [first, second] = await Promise.all([testDatabaseUrl(), testDatabaseUrl()]);
  await query(first, "create table notes ()");
  const tables = "select tablename from pg_tables where schemaname = 'public'";
  expect(await query(first, tables)).toEqual([{ tablename: "notes" }]);
  expect(await query(second, tables)).toEqual([]);
});
