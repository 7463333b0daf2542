import { isProblem } from "@/lib/errors";
import { route } from "@/server/runtime/http/route";
import { refreshBilling } from "@/server/services/billing/checkout";
import { invoke } from "@/server/services/use-case";

/** Where Stripe's pages lead back to. The browser is often here before the webhook, which makes up for any failure. */
export const GET = route(async (_request, context) => {
  await invoke(refreshBilling, {}, context).catch((error) => {
    if (!isProblem(error)) throw error;
  });
  return new Response(null, { status: 303, headers: { location: "/dashboard/billing" } });
});
