import type { ReactNode } from "react";

interface TableProps {
  label: string;
  /** `className` sets a column's width or alignment. */
  columns: { title: string; className?: string }[];
  /** The rows. */
  children: ReactNode;
}

export function Table({ label, columns, children }: TableProps) {
  return (
    <table aria-label={label} className="data-table">
      <thead>
        <tr>
          {columns.map(({ title, className }) => (
            <th key={title} scope="col" className={className}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
