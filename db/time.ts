import { type RawBuilder, sql } from "kysely";

// Leases and limits go by the database's clock, the only one that every process shares.
export const secondsFromNow = (seconds: number): RawBuilder<Date> => sql`now() + make_interval(secs => ${seconds})`;

export const secondsSince = (column: string): RawBuilder<number> =>
  sql`extract(epoch from now() - ${sql.ref(column)})::float8`;
