import { formatDate } from "@/lib/format";
import { formatMicros } from "@/lib/prices";
import type { Invoice } from "@/server/services/billing/get-billing";
import { Card } from "../ui/card";
import { Table } from "../ui/table";

const COLUMNS = [
  { title: "Invoice" },
  { title: "Date" },
  { title: "Status" },
  { title: "Total", className: "text-right" },
];

export function Invoices({ invoices }: { invoices: Invoice[] }) {
  if (invoices.length === 0)
    return <p className="text-sm text-muted">There are none yet. The first comes with Pro or a pack of credit.</p>;
  return (
    <Card flush>
      <Table label="Invoices" columns={COLUMNS}>
        {invoices.map(({ number, at, status, micros, url }) => (
          <tr key={number}>
            <th scope="row" className="font-normal">
              {url ? (
                <a href={url} className="link">
                  {number}
                </a>
              ) : (
                number
              )}
            </th>
            <td>{formatDate(at)}</td>
            <td className="whitespace-nowrap capitalize">{status}</td>
            <td className="text-right whitespace-nowrap tabular-nums">{formatMicros(micros)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
