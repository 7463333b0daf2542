import { hostRoute, markdownReport } from "@/server/runtime/http/report-routes";

export const GET = hostRoute(markdownReport);
