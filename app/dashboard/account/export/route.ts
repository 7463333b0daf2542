import { route } from "@/server/runtime/http/route";
import { exportAccount } from "@/server/services/accounts/export-account";
import { invoke } from "@/server/services/use-case";

export const GET = route(async (_request, context) =>
  Response.json(await invoke(exportAccount, {}, context), {
    headers: { "cache-control": "no-store", "content-disposition": 'attachment; filename="assay-account.json"' },
  }),
);
