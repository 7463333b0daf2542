import { formatMoment } from "@/lib/format";
import { customerOf } from "../../billing/stripe/customers";
import type { Runtime } from "../../runtime/runtime";
import { recipientsOf } from "../alerts/recipients";

export async function tellOfFailedPayment(runtime: Runtime, { workspaceId }: { workspaceId: string }): Promise<void> {
  const { db, sendMail, settings } = runtime;
  const customer = await customerOf(db, workspaceId);
  if (!customer?.grace_until || !customer.gave_plan) return;
  const until = formatMoment(customer.grace_until.toISOString());
  const { name } = await db
    .selectFrom("workspaces")
    .select("name")
    .where("id", "=", workspaceId)
    .executeTakeFirstOrThrow();
  const owners = await recipientsOf(runtime, { workspace_id: workspaceId, destination: "", confirmed_at: null });
  for (const to of owners.addresses)
    await sendMail?.({
      to,
      subject: "A payment for Assay Pro failed",
      text: `The last payment for "${name}" failed. Pro lasts until ${until}; after that, monitors beyond the Free plan's are paused, and none is deleted.\n\nChange the payment method at ${settings.url}/dashboard/billing\n`,
    });
}
