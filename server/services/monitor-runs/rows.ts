import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";

/** Rows of a table as one parameter, which costs both sides far less than one for each value. */
export const rowsOf = (table: keyof Tables, rows: object[]) =>
  sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;

/** Every row gives the same columns as the first. */
export async function insertRows(db: Database, table: keyof Tables, rows: object[], onConflict = sql``): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns = sql.join(Object.keys(first).map((name) => sql.ref(name)));
  await sql`insert into ${sql.table(table)} (${columns}) select ${columns} from ${rowsOf(table, rows)} ${onConflict}`.execute(
    db,
  );
}
