import { expect } from "vitest";
import type { PlanId } from "@/lib/plans";
import { standInDns } from "./dns";
import { testInstance } from "./runtime";

/** A workspace on an instance whose DNS and clock are the test's. */
export async function monitoring(plan: PlanId = "pro", variables: Record<string, string> = {}) {
  let ahead = 0;
  const instance = await testInstance(variables, () => new Date(Date.now() + ahead));
  const dns = standInDns(instance.runtime);
  const wait = (seconds: number) => {
    ahead += seconds * 1000;
  };
  return { instance, runtime: instance.runtime, dns, wait, ...(await instance.workspace({ plan })) };
}

export const refusal = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) });
