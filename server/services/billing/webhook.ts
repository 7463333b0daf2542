import { z } from "zod";
import { verifiedEvent } from "../../billing/stripe/client";
import { type Biller, stripeSettings } from "./dealings";
import { syncWorkspace } from "./sync";

const news = z.object({
  type: z.string().regex(/^(checkout\.session|customer\.subscription|invoice)\./),
  data: z.object({ object: z.object({ customer: z.string() }) }),
});

/** An event only says which customer to look at. To reject is to have Stripe send it again. */
export async function receiveWebhook(biller: Biller, body: Buffer, signature: string): Promise<void> {
  const event = news.safeParse(await verifiedEvent(stripeSettings(biller), body, signature, biller.now()));
  if (!event.success) return;
  const customer = await biller.db
    .selectFrom("stripe_customers")
    .select("workspace_id")
    .where("customer_id", "=", event.data.data.object.customer)
    .executeTakeFirst();
  if (customer) await syncWorkspace(biller, customer.workspace_id);
}
