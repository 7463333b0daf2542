import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { inject } from "vitest";
import { COMMAND } from "@/scripts/root.mjs";

export type CliOptions = { input?: string | Uint8Array; env?: Record<string, string | undefined>; cwd?: string };
export type CliResult = { code: number; stdout: string; stderr: string };

/** The `assay` command that this test run built. */
export function cliPath(): string {
  const error = inject("commandBuildError");
  if (error) throw new Error(`The command did not build. ${error}`);
  return COMMAND;
}

export async function runCli(args: string[], { input, env, cwd }: CliOptions = {}): Promise<CliResult> {
  const child = spawn(process.execPath, [cliPath(), ...args], { cwd, env: { ...process.env, ...env } });
  // The command may rightly end before it has read everything.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (signal) throw new Error(`The command was ended by ${signal}. ${stderr}`);
  return { code, stdout, stderr };
}
