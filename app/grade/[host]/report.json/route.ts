import { hostRoute, jsonReport } from "@/server/runtime/http/report-routes";

export const GET = hostRoute(jsonReport);
