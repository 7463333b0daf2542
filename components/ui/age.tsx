"use client";

import { useSyncExternalStore } from "react";
import { formatAge, formatDate, formatMoment } from "@/lib/format";

function everyHalfMinute(notify: () => void) {
  const timer = setInterval(notify, 30_000);
  return () => clearInterval(timer);
}

/** A cached page cannot know the time, so it holds the date and the browser turns that into an age. Set it last on its line, where a change of width moves nothing. */
export function Age({ of }: { of: string }) {
  const text = useSyncExternalStore(
    everyHalfMinute,
    () => formatAge(of, Date.now()),
    () => formatDate(of),
  );
  return (
    <time dateTime={of} title={formatMoment(of)}>
      {text}
    </time>
  );
}
