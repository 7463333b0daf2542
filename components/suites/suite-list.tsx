import { formatCount } from "@/lib/format";
import { type StoredSuite, shortDigest, suitePath } from "@/lib/suite/stored";
import { Age } from "../ui/age";
import { Card } from "../ui/card";

export const gistOf = ({ steps, writes, environments }: StoredSuite): string =>
  [formatCount(steps, "step"), writes ? "writes" : "only reads", environments.map(({ name }) => name).join(", ")]
    .filter(Boolean)
    .join(" · ");

/** By name, with each name's versions newest first. */
export function SuiteList({ suites }: { suites: StoredSuite[] }) {
  const names = [...new Set(suites.map(({ name }) => name))].sort((a, b) => a.localeCompare(b, "en"));
  return (
    <Card flush>
      {names.map((name) => (
        <div key={name} className="py-3">
          <h2 className="px-4 font-medium sm:px-5">{name}</h2>
          <ul>
            {suites
              .filter((suite) => suite.name === name)
              .map((suite) => (
                <li key={suite.digest}>
                  <a
                    href={suitePath(suite.digest)}
                    className="flex flex-wrap items-baseline gap-x-4 px-4 py-1.5 text-sm/6 hover:bg-sunken/60 sm:px-5"
                  >
                    <span className="link">Version {suite.version}</span>
                    <span className="font-mono text-xs text-muted">{shortDigest(suite.digest)}</span>
                    <span className="min-w-0 flex-1 basis-56 text-muted">{gistOf(suite)}</span>
                    <span className="text-muted">
                      Stored <Age of={suite.storedAt} />
                    </span>
                  </a>
                </li>
              ))}
          </ul>
        </div>
      ))}
    </Card>
  );
}
