import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";
import { type PrivatePostgres, startPrivatePostgres } from "@/server/runtime/postgres/private-cluster";

let cluster: Promise<PrivatePostgres> | undefined;

/** A new, empty database. The first test that asks starts the run's cluster, and the run's teardown removes it. */
export async function testDatabaseUrl(): Promise<string> {
  cluster ??= startPrivatePostgres(inject("databaseDir"));
  const url = new URL((await cluster).url);
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(url.href, `create database ${name} template template0`);
  url.pathname = name;
  return url.href;
}

/** The rows of one statement, on a connection of its own. */
export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
