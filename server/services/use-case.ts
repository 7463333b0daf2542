import { z } from "zod";
import { isObject } from "@/lib/json";
import { microsOf, type WorkKind } from "@/lib/prices";
import type { Runtime } from "../runtime/runtime";
import { type Access, type ActorFor, authorise, type Caller, type Effect } from "./access";
import { checkedInput } from "./input-faults";
import type { Payer } from "./metering/payer";

export interface Context {
  runtime: Runtime;
  caller: Caller;
  /** Who pays for paid work; the actor's workspace unless given. */
  payer?: Payer;
  /** The most that the request agreed to pay, in micro-dollars. `invoke` takes it from the input. */
  maxCharge?: number;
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
  /** A write that may overwrite or remove something, here or at its target, though its route is a POST. */
  destructive?: true;
  /** Its answer is only ever read, never sent back, so MCP may cut a long one short unless asked for all of it. */
  abridgeable?: true;
  /** For a list that is costly to make: the cursor `count` items on, so that a page can be cut without a second run. */
  cursorAfter?(cursor: string | undefined, count: number): string;
  /**
   * It does this kind of work, or its monitor's, through `paidWork`. Being priced gives it the input `maxChargeUsd`.
   */
  price?: WorkKind | "monitor";
  /** For our OpenAPI document, where the required fields alone would not make a request that works. */
  example?: object;
  /** Takes out of a request what is known and has no say, before it is checked. */
  tidy?(input: unknown): unknown;
  input: Input;
  /** Types the handler and describes its answer. Tests hold the two together, so answers are not parsed again. */
  output: Output;
  handler(input: z.output<Input>, context: Context & { actor: ActorFor[Who] }): Promise<z.output<Output>>;
}

export const PRICED_INPUT = z.object({
  maxChargeUsd: z
    .number()
    .min(0)
    .optional()
    .describe("The most that Assay may charge for this call, in US dollars. At a higher price nothing is run."),
});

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
  given: z.input<Input>,
  context: Context,
): Promise<z.output<Output>> {
  const { actor } = context.caller;
  const hasPaid = useCase.access === "payer" && context.payer !== undefined && !actor;
  if (!hasPaid) authorise(useCase.access, useCase.effect, actor, context.runtime.settings.url);
  const input = useCase.tidy ? useCase.tidy(given) : given;
  if (!useCase.price || !isObject(input))
    return useCase.handler(checkedInput(useCase.input, input), { ...context, actor });
  const { maxChargeUsd: _taken, ...own } = input;
  const { maxChargeUsd } = checkedInput(PRICED_INPUT, input);
  const maxCharge = maxChargeUsd === undefined ? undefined : microsOf(maxChargeUsd);
  return useCase.handler(checkedInput(useCase.input, own), { ...context, actor, maxCharge });
}
