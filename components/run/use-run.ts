import { useCallback, useEffect, useRef, useState } from "react";
import { messageOf } from "@/lib/errors";
import type { Progress } from "@/lib/grade/result";
import type { RunView } from "@/lib/grade/views";
import { api } from "@/lib/trpc-client";
import { keepDeleteToken } from "./delete-tokens";

const POLL_MS = 250;

interface RunState {
  /** Present while a run goes on. */
  steps?: Progress[];
  error?: string;
}

function openReport({ path, receiptId, deleteToken }: Extract<RunView, { state: "done" }>) {
  const fragment = deleteToken ? keepDeleteToken(receiptId, deleteToken) : "";
  if (new URL(path, location.href).pathname === location.pathname) location.reload();
  else location.assign(path + fragment);
}

/** Starts a run, follows it, and opens its report. A later start replaces an earlier one. */
export function useRun() {
  const [state, setState] = useState<RunState>({});
  const latest = useRef(0);

  useEffect(() => {
    // The back button can bring the page back just as it was left: in the middle of a run.
    const reset = ({ persisted }: PageTransitionEvent) => persisted && setState({});
    addEventListener("pageshow", reset);
    return () => removeEventListener("pageshow", reset);
  }, []);

  const start = useCallback(async (begin: () => Promise<RunView>) => {
    const turn = ++latest.current;
    setState({ steps: [] });
    try {
      let run = await begin();
      while (run.state === "running" && turn === latest.current) {
        setState({ steps: run.steps });
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        run = await api.followRun.query({ runId: run.runId });
      }
      if (turn !== latest.current) return;
      if (run.state === "done") openReport(run);
      if (run.state === "failed") setState({ error: run.message });
    } catch (error) {
      if (turn === latest.current) setState({ error: messageOf(error) });
    }
  }, []);

  return { ...state, start };
}
