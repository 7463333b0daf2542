import { textOf } from "@/lib/json";
import { authorizationCheck } from "../../live-check";
import { offers } from "./server-metadata";

export const mcpOauthDcr = authorizationCheck({
  id: "mcp-oauth-dcr",
  weight: 1,
  title: "A new client can identify itself",
  expected: "The authorization server accepts client ID metadata documents, or dynamic registration.",
  why: "Without either, a person has to register every agent host by hand.",
  fix: 'Accept client ID metadata documents and publish `"client_id_metadata_document_supported": true`.',
  judge: (authorization) =>
    offers(
      authorization,
      "client ID metadata documents or dynamic registration",
      (metadata) => metadata.client_id_metadata_document_supported === true || textOf(metadata.registration_endpoint),
    ),
});
