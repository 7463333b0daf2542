import type { Gap } from "@/lib/history/schemas";

/** In pixels. The same for every chart, so that one time is at one place in all of them. */
export const AXIS_WIDTH = 44;

export const percent = (share: number): string => `${(share * 100).toFixed(3)}%`;

const HATCHED = "bg-[repeating-linear-gradient(135deg,var(--color-line)_0_1.5px,transparent_1.5px_6px)]";

export const GAP_LOOKS: Record<Gap["reason"], { title: string; fill: string }> = {
  "no-data": { title: "No data", fill: HATCHED },
  maintenance: {
    title: "Maintenance",
    fill: "bg-accent/10 bg-[radial-gradient(var(--color-accent)_0.6px,transparent_0.9px)] bg-size-[5px_5px]",
  },
  paused: { title: "Paused", fill: "bg-sunken" },
};

/** Behind a point at which every run failed, since a line may have nothing to draw there. */
export const OUTAGE = { title: "Down", fill: "bg-bad/15" };
