import { specViolations } from "../../../openapi/spec-violations";
import { documentCheck, passUnless } from "../../check";

export const specValid = documentCheck({
  id: "spec-valid",
  category: "schemas",
  weight: 3,
  title: "The document is valid",
  expected: "The document meets the official schema of its OpenAPI version.",
  why: "Generators, gateways and agents refuse an invalid document, or silently skip the parts they cannot read.",
  fix: "Correct each place listed, and validate the document in CI.",
  judge: (contract) => passUnless(specViolations(contract)),
});
