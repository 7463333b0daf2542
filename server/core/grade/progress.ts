import type { Progress } from "@/lib/grade/result";
import type { Exchange } from "@/lib/receipt/format";

export const stepOf = (stage: Progress["stage"], { request, response, failure, ms }: Exchange): Progress => ({
  stage,
  request: { method: request.method, url: request.url, outcome: String(response?.status ?? failure?.code), ms },
});
