import type { z } from "zod";
import type { UseCases } from "@/server/services/use-cases";

export type Answer<Name extends keyof UseCases> = z.output<UseCases[Name]["output"]>;
export type Account = Answer<"getAccount">;
