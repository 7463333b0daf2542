import { HTTPFacilitatorClient } from "@x402/core/http";
import { SettleError, VerifyError } from "@x402/core/types";
import { messageOf } from "@/lib/errors";
import type { Finding, Payment } from "./payment";
import type { X402Settings } from "./settings";

const VERIFY_MS = 10_000;
const SETTLE_MS = 60_000;

/** A reason is shown to the payer and stored, so only a code is taken. */
const codeOf = (reason: string | undefined) => /^[\w .-]{1,100}$/.exec(reason ?? "")?.[0] ?? "no reason was given";

/** The library quotes the reply after its own words, and a reply may repeat our token or the payment. */
const silence = (error: unknown): Finding => ({
  is: "unknown",
  reason: messageOf(error).replace(/^(Facilitator .*?): .*/s, "$1"),
});

/** Neither call rejects: a facilitator that does not answer has said nothing, which is `unknown`. */
export function openFacilitator({ facilitatorUrl: url, facilitatorToken: token }: X402Settings) {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const createAuthHeaders = async () => ({ verify: headers, settle: headers, supported: headers });
  const client = (timeoutMs: number) => new HTTPFacilitatorClient({ url, timeoutMs, createAuthHeaders });

  function refusal(reason: string | undefined, status = 200): Finding {
    const isOpen = status >= 500 || /^(settlement_pending|unexpected_)/.test(reason ?? "");
    return { is: isOpen ? "unknown" : "void", reason: codeOf(reason) };
  }

  return {
    async verify(payment: Payment): Promise<Finding> {
      try {
        const { isValid, invalidReason } = await client(VERIFY_MS).verify(payment, payment.accepted);
        return isValid ? { is: "unspent" } : refusal(invalidReason);
      } catch (error) {
        if (error instanceof VerifyError) return refusal(error.invalidReason, error.statusCode);
        return silence(error);
      }
    },
    async settle(payment: Payment): Promise<Finding> {
      try {
        const { success, transaction, errorReason } = await client(SETTLE_MS).settle(payment, payment.accepted);
        return success
          ? { is: "paid", transaction: /^0x[0-9a-f]{64}$/i.exec(transaction)?.[0] ?? "" }
          : refusal(errorReason);
      } catch (error) {
        if (error instanceof SettleError) return refusal(error.errorReason, error.statusCode);
        return silence(error);
      }
    },
  };
}
