import { jsonStream } from "@/server/runtime/http/report-routes";
import { route } from "@/server/runtime/http/route";
import { receiptPieces } from "@/server/services/receipts/download";

/** Its public address is `/r/<id>.json`, which a folder's name cannot express. */
export const GET = route<{ id: string }>(async (_request, context, { id }) =>
  jsonStream(await receiptPieces(context, id)),
);
