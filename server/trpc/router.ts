import {
  initTRPC,
  type TRPC_ERROR_CODE_KEY,
  TRPCError,
  type TRPCMutationProcedure,
  type TRPCQueryProcedure,
} from "@trpc/server";
import type { z } from "zod";
import { isProblem, type ProblemCode } from "@/lib/errors";
import { asProblem } from "../services/faults";
import { type Context, invoke, type UseCase } from "../services/use-case";
import { USE_CASES, type UseCases } from "../services/use-cases";

const TRPC_CODES: Record<ProblemCode, TRPC_ERROR_CODE_KEY> = {
  "bad-input": "BAD_REQUEST",
  unauthenticated: "UNAUTHORIZED",
  "payment-required": "PAYMENT_REQUIRED",
  "over-quota": "FORBIDDEN",
  "over-budget": "FORBIDDEN",
  "over-max-charge": "FORBIDDEN",
  conflict: "CONFLICT",
  forbidden: "FORBIDDEN",
  "not-found": "NOT_FOUND",
  "too-large": "PAYLOAD_TOO_LARGE",
  "refused-address": "UNPROCESSABLE_CONTENT",
  "not-a-contract": "UNPROCESSABLE_CONTENT",
  "rate-limited": "TOO_MANY_REQUESTS",
  unreachable: "BAD_GATEWAY",
  unavailable: "SERVICE_UNAVAILABLE",
};

const trpc = initTRPC.context<Context>().create({
  // Keeps stack traces out of answers.
  isDev: false,
  errorFormatter({ shape, error }) {
    const problem = isProblem(error.cause) ? error.cause : undefined;
    const { code, retryAfterSeconds, faults } = problem ?? {};
    return { ...shape, data: { ...shape.data, problem: code, retryAfterSeconds, faults } };
  },
});

export function trpcErrorOf(error: unknown, { runtime }: Context): TRPCError {
  const problem = asProblem(error, runtime.log);
  return new TRPCError({ code: TRPC_CODES[problem.code], message: problem.message, cause: problem });
}

function procedureFor(useCase: UseCase) {
  // `invoke` checks the input, so that every adapter refuses it in the same words.
  const procedure = trpc.procedure.input((input: unknown) => input);
  const resolve = ({ input, ctx }: { input: unknown; ctx: Context }) =>
    invoke(useCase, input, ctx).catch((error: unknown) => Promise.reject(trpcErrorOf(error, ctx)));
  return useCase.effect === "reads" ? procedure.query(resolve) : procedure.mutation(resolve);
}

type Signature<Each extends UseCase> = {
  input: z.input<Each["input"]>;
  output: z.output<Each["output"]>;
  meta: object;
  errorShape: (typeof trpc)["_config"]["$types"]["errorShape"];
};

type Procedures = {
  [Name in keyof UseCases]: UseCases[Name]["effect"] extends "reads"
    ? TRPCQueryProcedure<Signature<UseCases[Name]>>
    : TRPCMutationProcedure<Signature<UseCases[Name]>>;
};

/** A use case that reads is a query, and any other is a mutation: `client.startGrade.mutate({ target })`. */
export const appRouter = trpc.router(
  Object.fromEntries(USE_CASES.map((useCase) => [useCase.name, procedureFor(useCase)])) as Procedures,
);

export type AppRouter = typeof appRouter;
