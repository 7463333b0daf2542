import { headers } from "next/headers";
import { notFound } from "next/navigation";
import type { z } from "zod";
import { isProblem } from "@/lib/errors";
import { invoke, type UseCase } from "../services/use-case";
import { type UseCases, useCasesByName } from "../services/use-cases";
import { contextFor, sharedRuntime } from "./shared";

/**
 * How a server component calls a use case: `await call("getReport", { receiptId })`.
 * What does not exist shows the not-found page; any other fault is thrown as a `Problem`.
 */
export async function call<Name extends keyof UseCases>(
  name: Name,
  input: z.input<UseCases[Name]["input"]>,
): Promise<z.output<UseCases[Name]["output"]>> {
  const useCase: UseCase = useCasesByName[name];
  const context = await contextFor(await headers());
  try {
    return (await invoke(useCase, input, context)) as z.output<UseCases[Name]["output"]>;
  } catch (error) {
    if (isProblem(error) && error.code === "not-found") notFound();
    throw error;
  }
}

/** The address that people reach this server at, with no closing slash. */
export const publicUrl = async (): Promise<string> => {
  // Reading the headers keeps the page from being rendered at build, when there is no runtime.
  await headers();
  return sharedRuntime().settings.url;
};
