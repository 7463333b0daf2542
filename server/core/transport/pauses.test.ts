import { expect, test } from "vitest";
import { openRun, site } from "@/e2e/support/transport";

const asksForAnHour = (status) =>
  site(({ url }, response) => response.writeHead(url === "/busy" ? status : 200, { "retry-after": "3600" }).end());

test.each([
  [429, "not-sent"],
  [503, 503],
])(
  "among unrelated runs, a %i with Retry-After holds up no other address, and hides no outage",
  async (status, again) => {
    const { host, url } = await asksForAnHour(status);
    const { ask } = openRun({ allow: [host], unrelatedRuns: true });
    const outcome = async (path) => ask(url + path).then(({ response, failure }) => response?.status ?? failure.code);
    expect([await outcome("/busy"), await outcome("/other"), await outcome("/busy")]).toEqual([status, 200, again]);
  },
);
