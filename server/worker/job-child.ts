import { type ChildProcess, fork } from "node:child_process";
import { Problem } from "@/lib/errors";
import type { Order, Reply } from "./protocol";

export interface ChildLimits {
  /** The built job process. */
  entry: string;
  heapMegabytes: number;
  deadlineSeconds: number;
}

/** A process that has grown past this is replaced, which gives its memory back. */
const REUSABLE_RSS = 300 * 1024 * 1024;

/** A job reads what strangers wrote, so it gets no setting that could be a secret. */
const INHERITED = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "SystemRoot"];

/** One job process, which does one job at a time. */
export class JobChild {
  readonly #process: ChildProcess;
  readonly #limits: ChildLimits;
  /** Settles when the process is gone, with the reason that a job under way would be given. */
  readonly ended: Promise<Error>;
  #killedFor?: Error;
  #errorOutput = "";
  #onReply?: (reply: Reply) => void;
  #onEnd?: (reason: Error) => void;
  alive = true;

  constructor(limits: ChildLimits) {
    this.#limits = limits;
    this.#process = fork(limits.entry, {
      execArgv: [`--max-old-space-size=${limits.heapMegabytes}`],
      env: { ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])), NODE_ENV: "production" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#process.stderr?.on("data", (text) => {
      this.#errorOutput = `${this.#errorOutput}${text}`.slice(-16_384);
    });
    this.#process.on("message", (reply: Reply) => this.#onReply?.(reply));
    this.#process.on("error", (error) => this.kill(error));
    this.ended = new Promise((resolve) => {
      this.#process.on("close", (_code, signal) => {
        this.alive = false;
        const reason = this.#killedFor ?? this.#reasonFor(signal);
        this.#onEnd?.(reason);
        resolve(reason);
      });
    });
  }

  #reasonFor(signal: NodeJS.Signals | null): Error {
    if (/out of memory|invalid size error/i.test(this.#errorOutput)) {
      return new Problem(
        "too-large",
        `This needs more than the ${this.#limits.heapMegabytes} MB of memory that one run may use.`,
      );
    }
    if (signal) return new Problem("unavailable", `The run was stopped from outside (${signal}); try again.`);
    return new Error(`A job process exited. ${this.#errorOutput}`);
  }

  kill(reason?: Error): void {
    this.alive = false;
    this.#killedFor ??= reason;
    this.#process.kill("SIGKILL");
  }

  perform(order: Order, onStep: (step: unknown) => void): Promise<unknown> {
    const { deadlineSeconds } = this.#limits;
    const deadline = setTimeout(
      () =>
        this.kill(
          new Problem("too-large", `This takes longer than the ${deadlineSeconds} seconds that one run may last.`),
        ),
      deadlineSeconds * 1000,
    );
    return new Promise((resolve, reject) => {
      this.#onEnd = reject;
      this.#onReply = (reply) => {
        if ("step" in reply) return onStep(reply.step);
        const { ending, rss } = reply;
        if (rss > REUSABLE_RSS || "bug" in ending) this.kill();
        if ("output" in ending) resolve(ending.output);
        else reject("bug" in ending ? new Error(ending.bug) : new Problem(ending.problem.code, ending.problem.message));
      };
      // An order that cannot be sent means that the process has died, and its end gives the reason.
      this.#process.send(order, () => {});
    }).finally(() => {
      clearTimeout(deadline);
      this.#onEnd = this.#onReply = undefined;
    });
  }
}
