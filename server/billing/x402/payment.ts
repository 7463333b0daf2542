import type { PaymentRequirements } from "@x402/core/types";
import { z } from "zod";
import { Problem } from "@/lib/errors";

/** In lower case, so that no other spelling makes one payment look like two. */
const hex = (digits: string) =>
  z
    .string()
    .regex(new RegExp(`^0x[0-9a-fA-F]{${digits}}$`))
    .transform((text) => text.toLowerCase() as `0x${string}`);
const whole = z.string().regex(/^(0|[1-9]\d{0,77})$/);

const sentSchema = z.object({
  x402Version: z.literal(2),
  accepted: z.object({ scheme: z.literal("exact"), network: z.string().regex(/^eip155:\d{1,15}$/), asset: hex("40") }),
  payload: z.object({
    signature: hex("2,8192"),
    authorization: z.object({
      from: hex("40"),
      to: hex("40"),
      value: whole,
      validAfter: whole,
      validBefore: whole,
      nonce: hex("64"),
    }),
  }),
});

/** An EIP-3009 authorisation, as a client sent it. */
export type SentPayment = z.output<typeof sentSchema>;

/** With our own terms in place of the client's copy of them. */
export interface Payment extends Omit<SentPayment, "accepted"> {
  accepted: PaymentRequirements;
}

/** What can be learnt of a payment. It is `unspent` while it can still be settled, and `void` once it cannot. */
export type Finding = { is: "paid"; transaction: string } | { is: "unspent" | "void" | "unknown"; reason?: string };

export function readPayment(sent: unknown): SentPayment {
  const parsed = sentSchema.safeParse(sent);
  if (parsed.success) return parsed.data;
  const place = parsed.error.issues[0]?.path.join(".");
  throw new Problem(
    "payment-required",
    `This is not an x402 version 2 payment by the exact scheme with an EIP-3009 authorization${place ? `: see its ${place}` : ""}.`,
  );
}

export const paymentIdOf = ({ accepted, payload: { authorization } }: SentPayment): string =>
  [accepted.network, accepted.asset, authorization.from, authorization.nonce].join("/");

const LEAST_SECONDS = 30;
const MOST_SECONDS = 24 * 60 * 60;

/** Checked here too, so that nobody is charged another amount on a facilitator's word alone. */
export function onTerms(sent: SentPayment, terms: PaymentRequirements, now: Date): Payment {
  const { to, value, validBefore } = sent.payload.authorization;
  const secondsLeft = Number(validBefore) - +now / 1000;
  const faults = [
    sent.accepted.network !== terms.network && `be on ${terms.network}`,
    sent.accepted.asset !== terms.asset.toLowerCase() && `be in the token ${terms.asset}`,
    to !== terms.payTo.toLowerCase() && `go to ${terms.payTo}`,
    value !== terms.amount && `be of exactly ${terms.amount} units`,
    (secondsLeft < LEAST_SECONDS || secondsLeft > MOST_SECONDS) && `stay valid for ${LEAST_SECONDS} seconds to a day`,
  ].filter(Boolean);
  if (faults.length > 0) throw new Problem("payment-required", `The payment must ${faults.join(" and ")}.`);
  return { ...sent, accepted: terms };
}
