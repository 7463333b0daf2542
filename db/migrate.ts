import { type Migration, Migrator } from "kysely";
import { Problem } from "@/lib/errors";
import type { Database } from "./client";
import { receiptsAndGrades } from "./migrations/0001-receipts-and-grades";
import { accounts } from "./migrations/0002-accounts";
import { monitors } from "./migrations/0003-monitors";
import { runs } from "./migrations/0004-runs";
import { alerts } from "./migrations/0005-alerts";
import { history } from "./migrations/0006-history";
import { idempotency } from "./migrations/0007-idempotency";
import { suites } from "./migrations/0008-suites";
import { outcomes } from "./migrations/0009-outcomes";
import { effects } from "./migrations/0010-effects";
import { ledger } from "./migrations/0011-ledger";
import { stripe } from "./migrations/0012-stripe";
import { payments } from "./migrations/0013-payments";

/** Listed here, not read from a folder, so that they are part of the bundle. A released one never changes. */
const MIGRATIONS: Record<string, Migration> = {
  "0001-receipts-and-grades": receiptsAndGrades,
  "0002-accounts": accounts,
  "0003-monitors": monitors,
  "0004-runs": runs,
  "0005-alerts": alerts,
  "0006-history": history,
  "0007-idempotency": idempotency,
  "0008-suites": suites,
  "0009-outcomes": outcomes,
  "0010-effects": effects,
  "0011-ledger": ledger,
  "0012-stripe": stripe,
  "0013-payments": payments,
};

/** The migrator holds an advisory lock, so instances that start together take turns. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) {
    throw new Problem("unavailable", "The database was set up by a newer version of Assay; upgrade this one.");
  }
  if (error) throw error;
}
