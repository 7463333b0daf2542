import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";

/** Rows of a table as one parameter, which costs both sides far less than one for each value. */
export const rowsOf = (table: keyof Tables, rows: object[]) =>
  sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;

/** The rows must give every column, as defaults do not apply. */
export async function insertRows(db: Database, table: keyof Tables, rows: object[], onConflict = sql``): Promise<void> {
  if (rows.length === 0) return;
  await sql`insert into ${sql.table(table)} select * from ${rowsOf(table, rows)} ${onConflict}`.execute(db);
}
