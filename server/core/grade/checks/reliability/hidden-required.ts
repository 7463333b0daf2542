import { fail, inconclusive, pass } from "../../check";
import { callCheck } from "../../live-check";

const SAYS_MISSING =
  /missing|required|must (?:be )?(?:provide|specif|suppl|set|pass|includ)|mandatory|not (?:provided|present|specified)/i;
const ABOUT_A_KEY = /api.?key|token|auth|credential/i;

export const hiddenRequired = callCheck({
  id: "hidden-required",
  category: "reliability",
  weight: 2,
  readiness: true,
  title: "Required parameters are declared",
  expected: "A call with only the parameters that are declared required is not refused for a missing one.",
  why: "A caller that follows the contract exactly should not be turned away.",
  fix: "Mark the parameter `required: true`, or give it a default on the server.",
  failing: ["needs a parameter that is not declared required", "need a parameter that is not declared required"],
  judge({ operation, values, attempts: [{ reply, doubt }] }) {
    const { status, exchange } = reply;
    if (doubt) return inconclusive(doubt, exchange);
    if (reply.succeeded) return pass(undefined, exchange);
    if (status !== 400 && status !== 422) return inconclusive(`It answered ${status}.`, exchange);

    const said = reply.head.replace(/\s+/g, " ");
    const words = new Set(said.toLowerCase().split(/[^\w$[\].-]+|\.(?!\w)/));
    const named = (name: string) => words.has(name.toLowerCase());
    const unsent = operation.parameters.filter((parameter) => !values.has(parameter));
    const declaresKey =
      operation.security.flat().length > 0 || unsent.some(({ name, required }) => required && ABOUT_A_KEY.test(name));
    if (declaresKey && ABOUT_A_KEY.test(said)) return inconclusive("It asks for a key.", exchange);
    const optional = unsent.find(({ name, required }) => !required && named(name));
    const aboutOurValues = !optional && [...values.keys()].some(({ name }) => named(name));
    // With no values of ours in it, the request can only have been refused for what it lacks.
    if (aboutOurValues || (values.size > 0 && !SAYS_MISSING.test(said))) {
      return inconclusive(`It answered ${status}, perhaps to the values that Assay chose.`, exchange);
    }
    const lacking = optional
      ? `\`${optional.name}\`, which the contract calls optional`
      : "something that the contract does not require";
    return fail(`It answered ${status} for lack of ${lacking}.`, {
      exchange,
      node: optional?.node,
      expected: "2xx",
      seen: said.slice(0, 200),
    });
  },
});
