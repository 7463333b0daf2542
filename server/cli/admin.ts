import { Argument, Command, CommanderError, InvalidArgumentError } from "commander";
import { formatCount } from "@/lib/format";
import { PLAN_IDS, PLANS, type PlanId } from "@/lib/plans";
import { connectDatabase } from "../runtime/database";
import { createLog } from "../runtime/log";
import { readSettings } from "../runtime/settings";
import { rotateSigningKey } from "../runtime/signing-key";
import { addressFrom, grantKey, grantLink, grantPlan, type Operator } from "../services/accounts/operator";
import { reconcile, setUpStripe } from "../services/billing/operator";

/** Prints a task's one line. The private database is started if no server has done so. */
async function print(task: (operator: Operator) => Promise<string>): Promise<void> {
  const settings = readSettings();
  const { db, close } = await connectDatabase(settings, createLog(settings.logLevel));
  try {
    process.stdout.write(`${await task({ db, settings, now: () => new Date() })}\n`);
  } finally {
    await close();
  }
}

function daysFrom(text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 1 to 9999.");
}

export async function admin(args: string[]): Promise<number> {
  let exitCode = 0;
  const program = new Command("assay admin")
    .description("Operator tasks. They read the same settings as the server.")
    .exitOverride();

  program
    .command("rotate-key")
    .description("Sign new receipts with a new key. Old public keys stay published.")
    .action(async () => {
      const { publicKey } = await rotateSigningKey(readSettings());
      process.stdout.write(`New receipts are signed with key ${publicKey.kid}.\n`);
    });

  const forAccount = (name: string, description: string) =>
    program.command(name).description(description).argument("<email>", "the account's address", addressFrom);

  forAccount("key", "Print a new full API key, creating the account if need be.").action((email) =>
    print(async (operator) => {
      const { key, confirmed } = await grantKey(operator, email);
      if (!confirmed)
        process.stderr.write(
          `assay: This key is for whoever signed up as ${email}; they have not confirmed the address.\n`,
        );
      return key;
    }),
  );

  forAccount("plan", "Set the plan of the account's own workspace.")
    .addArgument(new Argument("<plan>").choices(PLAN_IDS))
    .action((email, plan: PlanId) =>
      print(async (operator) => {
        await grantPlan(operator, email, plan);
        return `The workspace of ${email} is on the ${PLANS[plan].title} plan.`;
      }),
    );

  forAccount("reset-link", "Print a link that sets the account's password, once and within an hour.").action((email) =>
    print((operator) => grantLink(operator, email, "reset")),
  );

  forAccount("confirm-link", "Print a link that confirms the account's address, once and within a day.").action(
    (email) => print((operator) => grantLink(operator, email, "confirm")),
  );

  program
    .command("stripe-setup")
    .description("Create the meter, products, prices and customer portal at Stripe, where they are missing.")
    .action(async () => {
      process.stdout.write(`${(await setUpStripe({ settings: readSettings() })).join("\n")}\n`);
    });

  program
    .command("reconcile")
    .description("Compare the ledger with Stripe, and exit with 1 if they differ.")
    .option("--days <days>", "how far back to compare usage", daysFrom, 62)
    .action(({ days }) =>
      print(async (operator) => {
        const { customers, found } = await reconcile(operator, days);
        if (found.length > 0) exitCode = 1;
        return found.join("\n") || `The ledger and Stripe agree about ${formatCount(customers, "customer")}.`;
      }),
    );

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? 0 : 2;
  }
}
