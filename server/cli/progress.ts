import type { Progress } from "@/lib/grade/result";
import { plain } from "@/server/core/render/escape";

const CLEAR_LINE = "\r\u001b[2K";

/** Shows a run's latest step on one line of standard error, on a terminal only. */
export async function withProgress<T>(run: (onProgress?: (step: Progress) => void) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY) return run();
  try {
    return await run(({ stage, request }) => {
      const line = request ? `${stage}: ${request.outcome} ${request.method} ${request.url}` : `${stage}…`;
      stderr.write(CLEAR_LINE + plain(line).slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
