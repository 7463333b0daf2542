"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** Renders the page afresh now and then while it is in view, and on coming back to it. What is typed or open stays. */
export function KeepFresh({ seconds }: { seconds: number }) {
  const router = useRouter();
  useEffect(() => {
    async function refresh() {
      if (document.hidden) return;
      // Next answers a refresh that fails by loading the page anew, which would leave the browser's error page.
      const health = await fetch("/health").catch(() => undefined);
      if (health?.ok) router.refresh();
    }
    const timer = setInterval(refresh, seconds * 1000);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [router, seconds]);
  return null;
}
