export const HOUR = 3_600_000;
export const DAYS = 30;

export const ACCOUNT = { email: "sample@assay.test", password: "thirty days of sample data" };
/** For trying the upgrade. */
export const FREE_ACCOUNT = { ...ACCOUNT, email: "free@assay.test" };
export const WORKSPACE_NAME = "Sample data";
export const STATUS_SLUG = "sample";

/** When each thing befell the sample APIs, in hours before the history ends. Assay is told none of it. */
const SPELLS = {
  outage: [19 * 24, 19 * 24 - 5],
  slow: [13 * 24, 13 * 24 - 10],
  assayOff: [10 * 24, 10 * 24 - 14],
  badRelease: [7 * 24, 4 * 24],
  drift: [60, 36],
  briefOutage: [15, 13.5],
  vesselsGone: [5, Number.NEGATIVE_INFINITY],
} as const;

export type Spell = keyof typeof SPELLS;

export function isDuring(spell: Spell, at: number, historyEnd: number): boolean {
  const [from, until] = SPELLS[spell];
  const hoursBefore = (historyEnd - at) / HOUR;
  return hoursBefore <= from && hoursBefore > until;
}

export type SampleAddresses = Record<"orchard" | "ferry" | "receiver", string>;

export function sampleMonitors({ orchard, ferry }: SampleAddresses) {
  const monitors = [
    { name: "Orchard grade", grade: orchard, every: "12h", tags: ["orchard"] },
    {
      name: "Orchard trees",
      url: `${orchard}/v1/trees`,
      every: "30m",
      tags: ["orchard"],
      expect: { contentTypeIncludes: "json", paths: [{ path: "data.0.id", exists: true }] },
      alerts: { latency: { p95Ms: 100 } },
    },
    {
      name: "Orchard harvests",
      url: `${orchard}/v1/trees/t-101/harvests`,
      every: "1h",
      tags: ["orchard"],
      expect: { paths: [{ path: "data.0.kilograms", gt: 0 }] },
    },
    { name: "Ferry grade", grade: ferry, every: "1d", tags: ["ferry"] },
    {
      name: "Ferry ports",
      url: `${ferry}/ports`,
      every: "1h",
      tags: ["ferry"],
      maintenance: [{ days: ["sun" as const], from: "02:00", to: "04:00" }],
    },
    { name: "Ferry vessels", url: `${ferry}/vessels`, every: "1h", tags: ["ferry"] },
    { name: "Ferry weather", url: `${ferry}/weather`, every: "1h", tags: ["ferry"], paused: true },
  ];
  return monitors.map((monitor) => ({ ...monitor, tags: ["sample", ...monitor.tags] }));
}
