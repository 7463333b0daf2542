import type Stripe from "stripe";
import { Problem } from "@/lib/errors";

export interface StripeSettings {
  secretKey: string;
  webhookSecret: string;
  apiUrl: string;
}

const TIMEOUT_MS = 10_000;

/** The SDK is loaded here alone, so a server without Stripe never loads it. */
export async function openStripe({ secretKey, apiUrl }: StripeSettings): Promise<Stripe> {
  const { default: Client } = await import("stripe");
  const url = new URL(apiUrl);
  const protocol = url.protocol === "http:" ? "http" : "https";
  const port = url.port || (protocol === "http" ? 80 : 443);
  return new Client(secretKey, {
    host: url.hostname,
    port,
    protocol,
    timeout: TIMEOUT_MS,
    maxNetworkRetries: 1,
    telemetry: false,
  });
}

/** By its type, because the command and the web app each have their own copy of the SDK. */
export const isStripeError = (error: unknown): error is Stripe.errors.StripeError =>
  error instanceof Error && "type" in error && String(error.type).startsWith("Stripe");

/** Of whatever type or version, so that one which is unknown here can still be acknowledged. */
export async function verifiedEvent(
  settings: StripeSettings,
  body: Buffer,
  header: string,
  now: Date,
): Promise<unknown> {
  const { signature, DEFAULT_TOLERANCE } = (await openStripe(settings)).webhooks;
  try {
    if (signature?.verifyHeader(body, header, settings.webhookSecret, DEFAULT_TOLERANCE, undefined, now.getTime()))
      return JSON.parse(body.toString());
  } catch {
    // Why it failed would only help a forger.
  }
  throw new Problem("bad-input", "The Stripe-Signature header is missing, too old, or not that of this body.");
}

export const MICROS_PER_CENT = 10_000;
export const secondsOf = (date: Date): number => Math.floor(date.getTime() / 1000);
export const dateOf = (seconds: number): Date => new Date(seconds * 1000);

export const everyItem = <Item>(list: Stripe.ApiListPromise<Item>): Promise<Item[]> =>
  list.autoPagingToArray({ limit: 10_000 });
