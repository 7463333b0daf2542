import { readBody } from "@/server/runtime/http/read-body";
import { route } from "@/server/runtime/http/route";
import { receiveWebhook } from "@/server/services/billing/webhook";

const MAX_EVENT_BYTES = 2 ** 20;

export const POST = route(async (request, { runtime }) => {
  const body = await readBody(request, MAX_EVENT_BYTES, "An event");
  await receiveWebhook(runtime, body, request.headers.get("stripe-signature") ?? "");
  return Response.json({ received: true });
});
