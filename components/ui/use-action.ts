import { useCallback, useState } from "react";
import { messageOf } from "@/lib/errors";

/** The state of something that a reader asked for: whether it is under way, and why it last failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = useCallback(async (action: () => Promise<unknown>) => {
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }, []);
  return { ...state, run };
}
