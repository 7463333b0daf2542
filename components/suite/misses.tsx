import type { Miss } from "@/lib/suite/result";
import { Table } from "../ui/table";

const COLUMNS = [{ title: "What" }, { title: "Expected" }, { title: "Seen" }];

export function Misses({ misses }: { misses: Miss[] }) {
  return (
    <div className="rounded-md border border-bad/30 bg-bad-wash">
      <Table label="Expectations that failed" columns={COLUMNS}>
        {misses.map(({ what, expected, seen }) => (
          <tr key={`${what} ${expected}`} className="border-bad/20 font-mono text-[0.8125rem]/5">
            <th scope="row" className="font-semibold">
              {what}
            </th>
            <td>{expected}</td>
            <td>{seen}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
