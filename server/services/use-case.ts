import type { z } from "zod";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../runtime/runtime";
import { type Access, type ActorFor, authorise, type Caller, type Effect } from "./access";

export interface Context {
  runtime: Runtime;
  caller: Caller;
}

/** Declared once. Pages, route handlers, tRPC, REST and MCP all reach it through `invoke`. */
export interface UseCase<
  Name extends string = string,
  Does extends Effect = Effect,
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
  Who extends Access = Access,
> {
  name: Name;
  description: string;
  effect: Does;
  access: Who;
  /**
   * Makes it part of the public API: this route below `/api/v1`, such as "GET /monitors/{monitorId}", and an MCP tool
   * of its name in snake case. Without one it serves our own pages alone.
   */
  route?: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  /** It sends requests to addresses that its caller names. */
  reachesOut?: true;
  /** For our OpenAPI document, where the required fields alone would not make a request that works. */
  example?: object;
  input: Input;
  /** Types the handler and describes its answer. Tests hold the two together, so answers are not parsed again. */
  output: Output;
  handler(input: z.output<Input>, context: Context & { actor: ActorFor[Who] }): Promise<z.output<Output>>;
}

export const defineUseCase = <
  Name extends string,
  Does extends Effect,
  Input extends z.ZodType,
  Output extends z.ZodType,
  Who extends Access,
>(
  useCase: UseCase<Name, Does, Input, Output, Who>,
) => useCase;

export async function invoke<Input extends z.ZodType, Output extends z.ZodType>(
  useCase: UseCase<string, Effect, Input, Output>,
  input: z.input<Input>,
  context: Context,
): Promise<z.output<Output>> {
  const { actor } = context.caller;
  authorise(useCase.access, useCase.effect, actor, context.runtime.settings.url);
  return useCase.handler(checkedInput(useCase.input, input), { ...context, actor });
}

export function checkedInput<Input extends z.ZodType>(schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "input"} (${message})`);
  throw new Problem("bad-input", `The request is not valid at ${faults.slice(0, 3).join(" and ")}.`);
}
