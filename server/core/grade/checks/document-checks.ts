import type { Check } from "../check";
import { fieldSelection } from "./agent-usability/field-selection";
import { idChains } from "./agent-usability/id-chains";
import { idempotentWrites } from "./agent-usability/idempotent-writes";
import { listContinuation } from "./agent-usability/list-continuation";
import { listDefaultLimit } from "./agent-usability/list-default-limit";
import { listFilters } from "./agent-usability/list-filters";
import { listLimit } from "./agent-usability/list-limit";
import { toolFit } from "./agent-usability/tool-fit";
import { errorShape } from "./consistency/error-shape";
import { namingStyle } from "./consistency/naming-style";
import { operationIds } from "./consistency/operation-ids";
import { paginationStyle } from "./consistency/pagination-style";
import { examples } from "./documentation/examples";
import { operationDescribed } from "./documentation/operation-described";
import { parametersDescribed } from "./documentation/parameters-described";
import { errorResponses } from "./errors/error-responses";
import { errorSchema } from "./errors/error-schema";
import { refsResolve } from "./schemas/refs-resolve";
import { requestSchema } from "./schemas/request-schema";
import { specValid } from "./schemas/spec-valid";
import { successSchema } from "./schemas/success-schema";
import { typedParameters } from "./schemas/typed-parameters";

/** The checks that need only the contract. */
export const documentChecks: Check[] = [
  specValid,
  refsResolve,
  successSchema,
  typedParameters,
  requestSchema,
  operationDescribed,
  parametersDescribed,
  examples,
  operationIds,
  namingStyle,
  paginationStyle,
  errorShape,
  errorResponses,
  errorSchema,
  listLimit,
  listDefaultLimit,
  listContinuation,
  listFilters,
  fieldSelection,
  idChains,
  idempotentWrites,
  toolFit,
];
