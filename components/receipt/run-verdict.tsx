import { Card } from "../ui/card";
import { type Status, StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";

export function RunVerdict({ mark, title, children }: { mark: Status; title: string; children: string }) {
  return (
    <Card className="flex items-center gap-4">
      <StatusMark status={mark} label="" className="size-8! sm:size-10!" />
      <div className="min-w-0">
        <h2 className="font-serif text-2xl tracking-tight">{title}</h2>
        <p className="text-sm/6 text-muted">
          <Ticked>{children}</Ticked>
        </p>
      </div>
    </Card>
  );
}
