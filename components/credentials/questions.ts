import type { CredentialSettings, CredentialView } from "@/server/services/credentials/rows";

export type CredentialType = CredentialView["type"];

export interface Question {
  name: "name" | "origin" | "secret" | keyof CredentialSettings;
  label: string;
  hint?: string;
  placeholder?: string;
  optional?: true;
  choices?: Record<string, string>;
}

export const NAME: Question = { name: "name", label: "Name", hint: "Monitors refer to it by this." };

export const ORIGIN: Question = {
  name: "origin",
  label: "Origin",
  hint: "It is sent to this scheme, host and port, and nowhere else.",
  placeholder: "https://api.example.com",
};

const secret = (label: string): Question => ({ name: "secret", label, hint: "It is never shown again." });

export const CREDENTIAL_TYPES: Record<CredentialType, { title: string; questions: Question[] }> = {
  bearer: { title: "Bearer token", questions: [secret("Token")] },
  header: {
    title: "Header",
    questions: [{ name: "header", label: "Header name", placeholder: "X-API-Key" }, secret("Header value")],
  },
  secret: {
    title: "Secret for suites",
    questions: [
      { ...secret("Value"), hint: "A suite reads it as {{env.NAME}}, by the name above. It is never shown again." },
    ],
  },
  oauth: {
    title: "OAuth client credentials",
    questions: [
      { name: "tokenUrl", label: "Token URL", placeholder: "https://auth.example.com/oauth/token" },
      { name: "clientId", label: "Client ID" },
      secret("Client secret"),
      { name: "scope", label: "Scopes", hint: "With spaces between.", optional: true },
      { name: "audience", label: "Audience", optional: true },
      {
        name: "clientAuthentication",
        label: "Send the ID and secret",
        choices: { basic: "In a Basic header", body: "In the request's body" },
      },
    ],
  },
};
