import { Command, CommanderError } from "commander";
import { readSettings } from "../runtime/settings";
import { rotateSigningKey } from "../runtime/signing-key";

export async function admin(args: string[]): Promise<number> {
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

  try {
    await program.parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? 0 : 2;
  }
}
