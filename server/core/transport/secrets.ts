import { unescape as percentDecoded } from "node:querystring";

/** A text that must not reach evidence, and the header that it came from. */
export interface Secret {
  header: string;
  text: string;
}

const CREDENTIAL_HEADER = /^((proxy-)?authorization|cookie2?|set-cookie2?|(x-)?api-?key|x-(auth|access)-token)$/;
const SECRET_NAME = /auth|token|key|secret|passw|cookie|sess|\bsid\b|signature|credential|jwt/i;
/** Replies repeat these by right, and replacing them would make a sound body look wrong. */
const PLAIN_NAME =
  /^(accept|content-|user-agent$|origin$|referer$|host$|prefer$|cache-control$)|(version|locale|language|region|tenant|account|org|organization|project|workspace|request|correlation)(-id)?$/;
/** Stand-in passwords that contracts also use as keywords and property names. */
const VOCABULARY = /^(password|secret|string|object|number|example|default|apikey|api[_-]key|bearer|required)$/i;

export const placeholderFor = (header: string): string => `[secret:${header}]`;

export const holdsPlaceholder = (text: string): boolean => text.includes("[secret:");

/** Headers whose value is never recorded, and never follows a redirect to another origin. */
export const isCredentialHeader = (name: string): boolean => CREDENTIAL_HEADER.test(name);

/** Anything shorter turns up in bodies by chance. */
const isDistinctive = (text: string) => text.length >= (/^\d+$/.test(text) ? 8 : 6) && !VOCABULARY.test(text);

const looksGenerated = (text: string) =>
  !/\s/.test(text) && (text.length >= 16 || (text.length >= 8 && /\d/.test(text) && /[a-z]/i.test(text)));

/** The secret values among `name=value` pairs, as in a Cookie or a Digest header. */
function pairValues(pairs: string, isSecret: (name: string, value: string) => boolean): string[] {
  return [...pairs.matchAll(/(?:^|[;,]) ?([^\s=;,]+)="?([^\s";,]+)/g)].flatMap(([, name = "", value = ""]) =>
    isSecret(name, value) ? [value, percentDecoded(value)] : [],
  );
}

export const isSecretValue = (name: string, value: string): boolean =>
  SECRET_NAME.test(name) || (!PLAIN_NAME.test(name) && looksGenerated(value));

function partsOf(header: string, value: string): string[] {
  if (header === "cookie") return [value, ...pairValues(value, isSecretValue)];
  const [, scheme = "", token = value] = /^([\w-]+) +(.+)$/.exec(value) ?? [];
  if (!isSecretValue(header, token)) return [];
  if (scheme.toLowerCase() !== "basic") return [value, token, ...pairValues(token, isSecretValue)];
  const pair = Buffer.from(token, "base64").toString();
  const [user = "", ...rest] = pair.split(":");
  const password = rest.join(":");
  // Many APIs take their key as the user name, with no password or a dummy one.
  const userIsKey = password.length <= 1 || (looksGenerated(user) && !user.includes("@"));
  return [value, token, pair, password, userIsKey ? user : ""];
}

/** Every part of these headers that a target could repeat and that must stay out of evidence. */
export const secretsIn = (headers: Record<string, string>): Secret[] =>
  Object.entries(headers).flatMap(([header, value]) =>
    partsOf(header, value)
      .filter(isDistinctive)
      .map((text) => ({ header, text })),
  );

/** The session tokens that a reply sets. Other cookies often hold ids that its body has every right to show. */
export const secretsSetBy = (setCookie: string | string[] = []): Secret[] =>
  [setCookie]
    .flat()
    .flatMap((line) =>
      pairValues(line.replace(/;.*/, ""), (name, value) => SECRET_NAME.test(name) && looksGenerated(value)),
    )
    .map((text) => ({ header: "set-cookie", text }));
