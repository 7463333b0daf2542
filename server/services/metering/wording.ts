import { Problem } from "@/lib/errors";
import { PLANS } from "@/lib/plans";
import { formatMicros, PLAN_PRICES, WARNING_SHARE } from "@/lib/prices";
import { type Account, ceilingOf, roomOf } from "../../billing/ledger/account";
import type { Refusal } from "../../billing/ledger/reserve";
import type { Settings } from "../../runtime/settings";

const turnOf = ({ period_end }: Account) => `${period_end.toISOString().slice(0, 16).replace("T", " ")} UTC`;

function limitOf(account: Account): string {
  const { allowance, metered } = PLAN_PRICES[account.plan];
  if (metered) return `its ceiling of ${formatMicros(ceilingOf(account))}`;
  const credits = account.credits + account.credits_used > 0 ? " and its credits" : "";
  return `the ${PLANS[account.plan].title} plan's allowance of ${formatMicros(allowance)}${credits}`;
}

/** A server that takes no payments sells neither plans nor credits. */
function remedyOf({ plan }: Account, { stripe }: Settings): string {
  if (PLAN_PRICES[plan].metered) return `an owner raises the ceiling${stripe ? " or adds credits" : ""}`;
  return stripe ? "an owner upgrades or adds credits" : "this server's operator changes the plan";
}

/** For a reader who is not in the dashboard. */
export const billingUrl = ({ url }: Settings): string => `${url}/dashboard/billing`;

export const stoppedText = (account: Account, settings: Settings): string =>
  `This workspace has reached ${limitOf(account)}, so its monitors and paid work wait until ${turnOf(account)}, or until ${remedyOf(account, settings)}.`;

export const warningText = (account: Account, settings: Settings): string =>
  `This workspace has used ${WARNING_SHARE * 100}% of ${limitOf(account)}, and has ${formatMicros(roomOf(account))} left until ${turnOf(account)}. When that is gone, its monitors and paid work stop, unless ${remedyOf(account, settings)}.`;

export function refusalProblem({ account, keyCeiling, isHeld }: Refusal, settings: Settings): Problem {
  if (keyCeiling !== undefined) {
    const counting = isHeld ? ", counting its runs under way" : "";
    return new Problem(
      "over-budget",
      `This API key has reached its ceiling of ${formatMicros(keyCeiling)}${counting}; raise it at ${settings.url}/dashboard/keys, or wait until ${turnOf(account)}.`,
    );
  }
  const why = isHeld
    ? `Runs under way hold what this workspace has left of ${limitOf(account)}; there is no more unless they fail, or ${remedyOf(account, settings)}.`
    : stoppedText(account, settings);
  return new Problem("over-budget", `${why} See ${billingUrl(settings)}.`);
}
