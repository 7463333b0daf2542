import { formatMoment } from "@/lib/format";
import { customerOf } from "../../billing/stripe/customers";
import type { Runtime } from "../../runtime/runtime";

export async function tellOfFailedPayment(
  { db, sendMail, settings }: Runtime,
  { workspaceId }: { workspaceId: string },
) {
  const customer = await customerOf(db, workspaceId);
  if (!sendMail || !customer?.grace_until || !customer.gave_plan) return;
  const until = formatMoment(customer.grace_until.toISOString());
  const owners = await db
    .selectFrom("members")
    .innerJoin("users", "users.id", "user_id")
    .innerJoin("workspaces", "workspaces.id", "workspace_id")
    .select(["email", "name"])
    .where((eb) => eb.and({ workspace_id: workspaceId, role: "owner" }))
    .where("confirmed_at", "is not", null)
    .execute();
  for (const { email, name } of owners)
    await sendMail({
      to: email,
      subject: "A payment for Assay Pro failed",
      text: `The last payment for "${name}" failed. Pro lasts until ${until}; after that, monitors beyond the Free plan's are paused, and none is deleted.\n\nChange the payment method at ${settings.url}/dashboard/billing\n`,
    });
}
