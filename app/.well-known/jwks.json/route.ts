import { PUBLIC_HEADERS } from "@/server/runtime/http/report-routes";
import { route } from "@/server/runtime/http/route";
import { publishedKeys } from "@/server/services/receipts/keys";

export const GET = route(async (_request, { runtime }) =>
  Response.json(await publishedKeys(runtime), { headers: PUBLIC_HEADERS }),
);
