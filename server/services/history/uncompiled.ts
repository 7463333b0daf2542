import { type RawBuilder, sql } from "kysely";
import type { Database } from "@/db/client";

/**
 * A transaction without just-in-time compiling. The planner cannot know how few runs a stretch holds, so in a large
 * table it would compile these statements, which takes far longer than they do.
 */
export const uncompiled = <Result>(db: Database, work: (transaction: Database) => Promise<Result>): Promise<Result> =>
  db.transaction().execute(async (transaction) => {
    await sql`set local jit = off`.execute(transaction);
    return work(transaction);
  });

export const runUncompiled = <Row>(db: Database, statement: RawBuilder<Row>) =>
  uncompiled(db, (transaction) => statement.execute(transaction));
