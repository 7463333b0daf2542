import type { Selectable, Updateable } from "kysely";
import type Stripe from "stripe";
import type { Database } from "@/db/client";
import type { StripeTables } from "@/db/tables/stripe";

export type Customer = Selectable<StripeTables["stripe_customers"]>;

/** What work on one customer is given, once it is that customer's turn. */
export interface Dealings {
  db: Database;
  stripe: Stripe;
  now(): Date;
}

export const customerOf = (db: Database, workspaceId: string): Promise<Customer | undefined> =>
  db.selectFrom("stripe_customers").selectAll().where("workspace_id", "=", workspaceId).executeTakeFirst();

export async function updateCustomer(
  db: Database,
  workspaceId: string,
  changes: Updateable<StripeTables["stripe_customers"]>,
): Promise<void> {
  await db.updateTable("stripe_customers").set(changes).where("workspace_id", "=", workspaceId).execute();
}

/** A crash between the two steps leaves Stripe a customer with nothing to its name, which is harmless. */
export async function addCustomer(
  { db, stripe, now }: Dealings,
  workspaceId: string,
  email: string,
): Promise<Customer> {
  const { id } = await stripe.customers.create({ email, metadata: { assay_workspace: workspaceId } });
  return db
    .insertInto("stripe_customers")
    .values({ workspace_id: workspaceId, customer_id: id, synced_at: now() })
    .returningAll()
    .executeTakeFirstOrThrow();
}
