import { CATEGORY_IDS } from "@/lib/grade/rubric";
import type { Check } from "../check";
import { keylessFlow } from "./access/keyless-flow";
import { mcpLive } from "./access/mcp-live";
import { mcpOauthAsMetadata } from "./access/mcp-oauth-as-metadata";
import { mcpOauthDcr } from "./access/mcp-oauth-dcr";
import { mcpOauthProtectedResource } from "./access/mcp-oauth-protected-resource";
import { mcpOauthResourceIndicators } from "./access/mcp-oauth-resource-indicators";
import { mcpPkce } from "./access/mcp-pkce";
import { mcpWwwAuthenticate } from "./access/mcp-www-authenticate";
import { offers402 } from "./access/offers-402";
import { securityDeclared } from "./access/security-declared";
import { responseSize } from "./agent-usability/response-size";
import { agentsJson } from "./discovery/agents-json";
import { attestation } from "./discovery/attestation";
import { capabilityDiscovery } from "./discovery/capability-discovery";
import { contentNegotiation } from "./discovery/content-negotiation";
import { icpJson } from "./discovery/icp-json";
import { linkset } from "./discovery/linkset";
import { llmsTxt } from "./discovery/llms-txt";
import { mcpDeclared } from "./discovery/mcp-declared";
import { openapi } from "./discovery/openapi";
import { documentChecks } from "./document-checks";
import { liveErrors } from "./errors/live-errors";
import { rateLimitSignals } from "./errors/rate-limit-signals";
import { claimsHonesty } from "./reliability/claims-honesty";
import { hiddenRequired } from "./reliability/hidden-required";
import { latency } from "./reliability/latency";
import { schemaConformance } from "./reliability/schema-conformance";
import { shapeDrift } from "./reliability/shape-drift";

/** Every check, by category. */
export const checks: Check[] = [
  ...documentChecks,
  openapi,
  llmsTxt,
  agentsJson,
  contentNegotiation,
  linkset,
  mcpDeclared,
  capabilityDiscovery,
  icpJson,
  attestation,
  securityDeclared,
  keylessFlow,
  offers402,
  mcpLive,
  mcpWwwAuthenticate,
  mcpOauthProtectedResource,
  mcpOauthAsMetadata,
  mcpPkce,
  mcpOauthDcr,
  mcpOauthResourceIndicators,
  liveErrors,
  rateLimitSignals,
  responseSize,
  schemaConformance,
  claimsHonesty,
  shapeDrift,
  hiddenRequired,
  latency,
].sort((a, b) => CATEGORY_IDS.indexOf(a.category) - CATEGORY_IDS.indexOf(b.category));
