import type { JsonObject } from "@/lib/json";
import { CodeBlock } from "../ui/code-block";
import { Fact, Facts } from "../ui/facts";

export function ContractFacts({ target, marker, expected }: { target: string; marker: string; expected: JsonObject }) {
  return (
    <div className="space-y-4">
      <CodeBlock what="the marker">{marker}</CodeBlock>
      <Facts>
        <Fact name="List" mono>
          {target}
        </Fact>
        <Fact name="Expected" mono>
          {Object.entries(expected).map(([field, value]) => (
            <p key={field}>
              {field}: {JSON.stringify(value)}
            </p>
          ))}
          {Object.keys(expected).length === 0 && "One record with the marker"}
        </Fact>
      </Facts>
    </div>
  );
}
