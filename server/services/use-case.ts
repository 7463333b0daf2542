import type { z } from "zod";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../runtime/runtime";

export interface Caller {
  /** What anonymous work is counted against: an IPv4 address or an IPv6 /64. */
  address: string;
}

export interface Context {
  runtime: Runtime;
  caller: Caller;
}

/** Each way of saying who may call a use case, and the test of it. */
const ACCESS = {
  anyone: (_caller: Caller) => true,
};

export type Effect = "reads" | "writes" | "deletes";

/** Declared once. Pages, route handlers and the tRPC router all reach it through `invoke`. */
export interface UseCase<
  Name extends string = string,
  Does extends Effect = Effect,
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  name: Name;
  description: string;
  effect: Does;
  access: keyof typeof ACCESS;
  input: Input;
  /** Types the handler and describes its answer. Tests hold the two together, so answers are not parsed again. */
  output: Output;
  handler(input: z.output<Input>, context: Context): Promise<z.output<Output>>;
}

export const defineUseCase = <
  Name extends string,
  Does extends Effect,
  Input extends z.ZodType,
  Output extends z.ZodType,
>(
  useCase: UseCase<Name, Does, Input, Output>,
) => useCase;

export async function invoke<Input extends z.ZodType, Output extends z.ZodType>(
  useCase: UseCase<string, Effect, Input, Output>,
  input: z.input<Input>,
  context: Context,
): Promise<z.output<Output>> {
  if (!ACCESS[useCase.access](context.caller)) throw new Problem("forbidden", "You may not do that.");
  const parsed = useCase.input.safeParse(input);
  if (parsed.success) return useCase.handler(parsed.data, context);
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "input"} (${message})`);
  throw new Problem("bad-input", `The request is not valid at ${faults.slice(0, 3).join(" and ")}.`);
}
