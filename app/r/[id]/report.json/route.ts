import { jsonReport, receiptRoute } from "@/server/runtime/http/report-routes";

export const GET = receiptRoute(jsonReport);
