import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { z } from "zod";
import { withReturn } from "@/lib/accounts/paths";
import { isProblem } from "@/lib/errors";
import { invoke, type UseCase } from "../services/use-case";
import { type UseCases, useCasesByName } from "../services/use-cases";
import { contextFor, PATH_HEADER, sharedRuntime } from "./request-context";

/** The caller is looked up once for a page, however many components ask. */
export const pageContext = cache(async () => contextFor(await headers()));

async function pagePath(): Promise<string> {
  const { pathname, searchParams } = new URL((await headers()).get(PATH_HEADER) ?? "/dashboard", "http://own.invalid");
  searchParams.delete("_rsc");
  return pathname + (searchParams.size > 0 ? `?${searchParams}` : "");
}

/**
 * How a server component calls a use case: `await call("getReport", { receiptId })`.
 * What does not exist shows the not-found page, and a visitor who has to sign in is sent to do so and then back.
 * Any other fault is thrown as a `Problem`.
 */
export async function call<Name extends keyof UseCases>(
  name: Name,
  input: z.input<UseCases[Name]["input"]>,
): Promise<z.output<UseCases[Name]["output"]>> {
  const useCase: UseCase = useCasesByName[name];
  const context = await pageContext();
  try {
    return (await invoke(useCase, input, context)) as z.output<UseCases[Name]["output"]>;
  } catch (error) {
    if (isProblem(error) && error.code === "not-found") notFound();
    if (isProblem(error) && error.code === "unauthenticated") redirect(withReturn("/sign-in", await pagePath()));
    throw error;
  }
}

/** The address that people reach this server at, with no closing slash. */
export const publicUrl = async (): Promise<string> => {
  // Reading the headers keeps the page from being rendered at build, when there is no runtime.
  await headers();
  return sharedRuntime().settings.url;
};
