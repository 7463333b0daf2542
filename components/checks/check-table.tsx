import type { CheckInfo } from "@/lib/grade/result";
import { Card } from "../ui/card";
import { Table } from "../ui/table";
import { Ticked } from "../ui/ticked";
import { CheckTags } from "./check-tags";

const COLUMNS = [{ title: "Check" }, { title: "Weight", className: "w-16 text-right" }];

export function CheckTable({ label, checks }: { label: string; checks: CheckInfo[] }) {
  return (
    <Card flush>
      <Table label={label} columns={COLUMNS}>
        {checks.map((check) => (
          <tr key={check.id}>
            <td>
              <a href={`/checks/${check.id}`} className="link mr-2 font-medium">
                <Ticked>{check.title}</Ticked>
              </a>
              <CheckTags check={check} />
              <p className="mt-0.5 text-muted">
                <Ticked>{check.expected}</Ticked>
              </p>
            </td>
            <td className="text-right tabular-nums">{check.weight}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
