import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { startStripeStandIn } from "@/e2e/fixtures/stripe/stand-in";
import { Problem } from "@/lib/errors";
import { readSettings } from "@/server/runtime/settings";
import { setUpStripe } from "@/server/services/billing/operator";

/** Serves the stand-in for Stripe while the process lasts, and points the settings at it. What it holds is kept in `file`. */
export async function serveStripeStandIn(port: number, file: string): Promise<string> {
  const { account, control, settings, url, unref } = await startStripeStandIn({ port }).catch(() => {
    throw new Problem(
      "conflict",
      `The stand-in for Stripe needs port ${port}, which is in use; stop what has it, or set PORT and add --fresh.`,
    );
  });
  unref();
  if (existsSync(file)) account.objects = JSON.parse(readFileSync(file, "utf8"));
  control.changed = () => {
    writeFileSync(`${file}.new`, JSON.stringify(account.objects));
    renameSync(`${file}.new`, file);
  };
  Object.assign(process.env, settings);
  await setUpStripe({ settings: readSettings() });
  control.webhookUrl = `${readSettings().url}/api/stripe/webhook`;
  return url;
}
