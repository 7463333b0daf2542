import { Card } from "../ui/card";
import { Ticked } from "../ui/ticked";

export function ToolList({ tools }: { tools: { name: string; description: string }[] }) {
  return (
    <Card flush>
      {tools.map(({ name, description }) => (
        <div key={name} className="grid gap-x-6 gap-y-1 px-4 py-3 text-sm sm:grid-cols-[11rem_1fr] sm:px-5">
          <h3 className="font-mono text-[0.8125rem]/5 font-medium">{name}</h3>
          <p className="text-muted">
            <Ticked>{description}</Ticked>
          </p>
        </div>
      ))}
    </Card>
  );
}
