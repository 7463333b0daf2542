import { badge, hostRoute } from "@/server/runtime/http/report-routes";

export const GET = hostRoute(badge);
