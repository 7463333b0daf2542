import { sql } from "kysely";
import { route } from "@/server/runtime/http/route";

export const GET = route(async (_request, { runtime: { db, jobs, settings } }) => {
  const database = await sql`select 1`.execute(db).then(
    () => "ok",
    () => "unreachable",
  );
  const ready = database === "ok" && !jobs.closed;
  return Response.json(
    { status: ready ? "ok" : "unavailable", database, commit: settings.commit },
    { status: ready ? 200 : 503, headers: { "cache-control": "no-store" } },
  );
});
