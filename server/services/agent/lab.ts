import type { z } from "zod";
import type { Finding, GradeResult, OperationResult } from "@/lib/grade/result";
import type { KeySet } from "@/lib/receipt/format";
import type { Errands } from "../../core/agent/errands";
import type { DocumentRequest } from "../../core/grade/request";
import type { Effect } from "../access";
import type { Opening } from "../grade/grade-parts";
import type { UseCase } from "../use-case";

/** A report that a lab holds. */
export interface Held extends Opening {
  issuedAt: string;
  /** Its page; absent for a local report, which has no signed receipt. */
  url?: string;
}

/** What the keyless tools work with: a server's database and jobs, or this process alone. */
export interface Lab {
  /** Each gives the id of the report. */
  grade(target: string, seed: number | undefined): Promise<string>;
  score(request: DocumentRequest): Promise<string>;
  report(id: string): Promise<Held>;
  wholeResult(id: string): Promise<GradeResult>;
  findings(id: string, check: string, slice: Range): Promise<Finding[]>;
  operations(id: string, slice: Range): Promise<OperationResult[]>;
  receipt(id: string): Promise<Uint8Array>;
  /** The keys that a receipt is checked against, unless the caller gives its own. */
  keys(): Promise<KeySet | undefined>;
  /** An order that is costly to load is given as a function, which is called only once the errand may start. */
  errand<Name extends keyof Errands>(
    name: Name,
    order: Order<Name> | (() => Promise<Order<Name>>),
  ): ReturnType<Errands[Name]>;
}

type Order<Name extends keyof Errands> = Parameters<Errands[Name]>[0];

export interface Range {
  offset: number;
  limit: number;
  total: number;
}

/** A use case that needs no key, and so can also run with no server. */
export interface Tool<
  Name extends string = string,
  Does extends Effect = Effect,
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> extends Omit<UseCase<Name, Does, Input, Output, "anyone">, "handler"> {
  run(input: z.output<Input>, lab: Lab): Promise<z.output<Output>>;
}

export const defineTool = <Name extends string, Does extends Effect, Input extends z.ZodType, Output extends z.ZodType>(
  tool: Omit<Tool<Name, Does, Input, Output>, "access">,
): Tool<Name, Does, Input, Output> => ({ ...tool, access: "anyone" });
