/** Bundled APIs to try with no internet. The `.test` domain is reserved, so no real host can have these names. */
export const SAMPLES = [
  {
    host: "orchard.sample.test",
    name: "Orchard",
    description: "Publishes a complete contract and does what it says.",
  },
  {
    host: "ferry.sample.test",
    name: "Ferry",
    description: "Looks tidy on paper, but its replies contradict its contract.",
  },
] as const;

export type SampleHost = (typeof SAMPLES)[number]["host"];

export const isSampleHost = (host: string): host is SampleHost => SAMPLES.some((sample) => sample.host === host);
