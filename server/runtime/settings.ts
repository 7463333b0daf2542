import { isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";
import proxyAddr from "proxy-addr";
import { z } from "zod";
import { messageOf, Problem } from "@/lib/errors";
import { X402_VARIABLES, x402Settings } from "../billing/x402/settings";
import { parseAllowList } from "../core/transport/allow-list";

const whole = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
};

/** A comma-separated list that `read` does not throw on. */
const listReadBy = (read: (entries: string[]) => unknown) =>
  z
    .string()
    .default("")
    .transform((text, context) => {
      const entries = text.split(/[\s,]+/).filter(Boolean);
      try {
        read(entries);
      } catch (error) {
        context.addIssue(`has a bad entry: ${messageOf(error).replace(/\.$/, "")}`);
      }
      return entries;
    });

const isOrigin = (text: string) => /^https?:\/\/[^/?#@]+\/?$/i.test(text) && URL.canParse(text);

// No message repeats a value: some are secrets.
const environment = z.object({
  PORT: whole(1, 65_535).default(3000),
  HOST: z
    .string()
    .transform((host) => host.replace(/^\[(.*)\]$/, "$1"))
    .refine((host) => isIPv6(host) || /^[\w.-]+$/.test(host), "must be a host name or an IP address, with no port")
    .default("127.0.0.1"),
  ASSAY_URL: z
    .string()
    .refine(isOrigin, "must be an address with no path, such as https://assay.example.com")
    .optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres:// or postgresql://")
    .optional(),
  ASSAY_DATA_DIR: z.string().default(() => envPaths("assay", { suffix: "" }).data),
  ASSAY_ALLOW_HOSTS: listReadBy(parseAllowList),
  ASSAY_TRUSTED_PROXIES: listReadBy(proxyAddr.compile),
  ASSAY_SIGNING_KEY: z.string().optional(),
  ASSAY_SIGNING_KEY_FILE: z.string().optional(),
  ASSAY_SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
  SMTP_URL: z
    .string()
    .refine(
      (text) => /^smtps?:\/\//.test(text) && URL.canParse(text),
      "must be an address such as smtps://user:password@mail.example.com",
    )
    .optional(),
  ASSAY_MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]+@[^\r\n]+$/, "must be an email address")
    .optional(),
  AUTH_GITHUB_ID: z.string().optional(),
  AUTH_GITHUB_SECRET: z.string().optional(),
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^[sr]k_\w+$/, "must be a secret or restricted key, which starts with sk_ or rk_")
    .optional(),
  STRIPE_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_\S+$/, "must be a signing secret, which starts with whsec_")
    .optional(),
  STRIPE_API_URL: z
    .string()
    .refine(
      (text) => isOrigin(text) && /^(https:|http:\/\/(127\.0\.0\.1|localhost)(:\d+)?\/?$)/.test(text),
      "must be an https address with no path, or an http one at 127.0.0.1 or localhost",
    )
    .default("https://api.stripe.com"),
  ...X402_VARIABLES.shape,
  ASSAY_HOST_REQUESTS_PER_MINUTE: whole(1, 1_000_000_000).default(600),
  ASSAY_API_REQUESTS_PER_MINUTE: whole(1, 1_000_000_000).default(12_000),
  ASSAY_RUNS_PER_MINUTE: whole(1, 1_000_000_000).default(120),
  // A live grade mostly waits for its target.
  ASSAY_JOBS: whole(1, 256).default(Math.min(Math.max(8, availableParallelism()), 16)),
  ASSAY_JOB_QUEUE: whole(0, 10_000).default(64),
  ASSAY_JOB_MEMORY_MB: whole(32, 65_536).default(1536),
  ASSAY_JOB_SECONDS: whole(1, 3600).default(120),
  ASSAY_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
  GIT_COMMIT: z.string().optional(),
  RENDER_GIT_COMMIT: z.string().optional(),
});

function addressOf(host: string, port: number): string {
  // A server that listens everywhere is not reached at the address that says so.
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
}

/** A setting that is empty counts as one that is not set. */
export function readSettings(variables: Record<string, string | undefined> = process.env) {
  const given = Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = environment.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const faults = new Set(parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`));
    throw new Problem("bad-input", `${[...faults].join("; ")}.`);
  }
  const env = parsed.data;
  if (env.ASSAY_SIGNING_KEY && env.ASSAY_SIGNING_KEY_FILE) {
    throw new Problem("bad-input", "Set ASSAY_SIGNING_KEY or ASSAY_SIGNING_KEY_FILE, not both.");
  }
  if (Boolean(env.AUTH_GITHUB_ID) !== Boolean(env.AUTH_GITHUB_SECRET)) {
    throw new Problem("bad-input", "Set both AUTH_GITHUB_ID and AUTH_GITHUB_SECRET, or neither.");
  }
  if (Boolean(env.STRIPE_SECRET_KEY) !== Boolean(env.STRIPE_WEBHOOK_SECRET)) {
    throw new Problem("bad-input", "Set both STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET, or neither.");
  }
  const url = new URL(env.ASSAY_URL ?? addressOf(env.HOST, env.PORT));
  return {
    port: env.PORT,
    host: env.HOST,
    url: url.origin,
    databaseUrl: env.DATABASE_URL,
    dataDir: resolve(env.ASSAY_DATA_DIR),
    allowHosts: env.ASSAY_ALLOW_HOSTS,
    trustedProxies: env.ASSAY_TRUSTED_PROXIES,
    signingKey: env.ASSAY_SIGNING_KEY,
    signingKeyFile: env.ASSAY_SIGNING_KEY_FILE,
    secret: env.ASSAY_SECRET,
    smtpUrl: env.SMTP_URL,
    mailFrom: env.ASSAY_MAIL_FROM ?? `Assay <assay@${url.hostname}>`,
    github:
      env.AUTH_GITHUB_ID && env.AUTH_GITHUB_SECRET
        ? { id: env.AUTH_GITHUB_ID, secret: env.AUTH_GITHUB_SECRET }
        : undefined,
    stripe:
      env.STRIPE_SECRET_KEY && env.STRIPE_WEBHOOK_SECRET
        ? { secretKey: env.STRIPE_SECRET_KEY, webhookSecret: env.STRIPE_WEBHOOK_SECRET, apiUrl: env.STRIPE_API_URL }
        : undefined,
    x402: x402Settings(env),
    hostRequestsPerMinute: env.ASSAY_HOST_REQUESTS_PER_MINUTE,
    apiRequestsPerMinute: env.ASSAY_API_REQUESTS_PER_MINUTE,
    runsPerMinute: env.ASSAY_RUNS_PER_MINUTE,
    jobs: {
      concurrency: env.ASSAY_JOBS,
      queue: env.ASSAY_JOB_QUEUE,
      heapMegabytes: env.ASSAY_JOB_MEMORY_MB,
      deadlineSeconds: env.ASSAY_JOB_SECONDS,
    },
    logLevel: env.ASSAY_LOG_LEVEL,
    commit: env.GIT_COMMIT ?? env.RENDER_GIT_COMMIT ?? process.env.ASSAY_BUILD_COMMIT ?? "unknown",
  };
}

export type Settings = ReturnType<typeof readSettings>;
