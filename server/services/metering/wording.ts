import { Problem } from "@/lib/errors";
import { PLANS } from "@/lib/plans";
import { formatMicros, PLAN_PRICES, WARNING_SHARE } from "@/lib/prices";
import { type Account, ceilingOf, roomOf } from "../../billing/ledger/account";
import type { Refusal } from "../../billing/ledger/reserve";

const turnOf = ({ period_end }: Account) => `${period_end.toISOString().slice(0, 16).replace("T", " ")} UTC`;

function limitOf(account: Account): string {
  const { allowance, metered } = PLAN_PRICES[account.plan];
  if (metered) return `its ceiling of ${formatMicros(ceilingOf(account))}`;
  const credits = account.credits + account.credits_used > 0 ? " and its credits" : "";
  return `the ${PLANS[account.plan].title} plan's allowance of ${formatMicros(allowance)}${credits}`;
}

const remedyOf = ({ plan }: Account, ownUrl: string) =>
  `an owner ${PLAN_PRICES[plan].metered ? "raises the ceiling" : "changes the plan"} or adds credits at ${ownUrl}/dashboard/billing`;

export const stoppedText = (account: Account, ownUrl: string): string =>
  `This workspace has reached ${limitOf(account)}, so its monitors and paid work wait until ${turnOf(account)}, or until ${remedyOf(account, ownUrl)}.`;

export const warningText = (account: Account, ownUrl: string): string =>
  `This workspace has used ${WARNING_SHARE * 100}% of ${limitOf(account)}, and has ${formatMicros(roomOf(account))} left until ${turnOf(account)}. When that is gone, its monitors and paid work stop, unless ${remedyOf(account, ownUrl)}.`;

export function refusalProblem({ account, keyCeiling, isHeld }: Refusal, ownUrl: string): Problem {
  if (keyCeiling !== undefined) {
    const counting = isHeld ? ", counting its runs under way" : "";
    return new Problem(
      "over-budget",
      `This API key has reached its ceiling of ${formatMicros(keyCeiling)}${counting}; raise it at ${ownUrl}/dashboard/keys, or wait until ${turnOf(account)}.`,
    );
  }
  return new Problem(
    "over-budget",
    isHeld
      ? `Runs under way hold what this workspace has left of ${limitOf(account)}; there is no more unless they fail, or ${remedyOf(account, ownUrl)}.`
      : stoppedText(account, ownUrl),
  );
}
