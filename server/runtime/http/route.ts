import { asProblem } from "../../services/faults";
import type { Context } from "../../services/use-case";
import { contextFor, sharedRuntime } from "../request-context";
import { type ProblemFormat, problemResponse } from "./problem";

/** A route handler that is given the runtime and the caller, and whose faults become clear answers. */
export function route<Params = unknown>(
  handle: (request: Request, context: Context, params: Params) => Promise<Response>,
  format: ProblemFormat = "json",
) {
  return async (request: Request, { params }: { params: Promise<Params> }): Promise<Response> => {
    try {
      return await handle(request, await contextFor(request.headers), await params);
    } catch (error) {
      return problemResponse(asProblem(error, sharedRuntime().log), format);
    }
  };
}
