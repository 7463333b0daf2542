import { type Endpoint, endpointOf } from "./public-api";
import type { UseCase } from "./use-case";
import { USE_CASES } from "./use-cases";

let all: Endpoint[] | undefined;

/** Every use case that has a route. */
export function endpoints(): Endpoint[] {
  all ??= (USE_CASES as readonly UseCase[]).filter(({ route }) => route).map(endpointOf);
  return all;
}

/** Those for a `paying` caller are also among the `keyed`. */
export const endpointsFor = (caller: "keyless" | "keyed" | "paying"): Endpoint[] =>
  endpoints().filter(({ useCase: { access } }) =>
    caller === "paying" ? access === "payer" : (access === "anyone") === (caller === "keyless"),
  );
