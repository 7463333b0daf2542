import { contractPath, type EffectVerdict } from "@/lib/effect/result";
import { Age } from "../ui/age";
import { StatusMark } from "../ui/status-mark";
import { LOOKS } from "./effect-verdict";

interface Listed {
  id: string;
  correlation_key: string;
  repository: string | null;
  target: string;
  verdict: EffectVerdict | null;
  createdAt: string;
}

const UNVERIFIED = { mark: "waiting", title: "Not verified yet" } as const;

export function ContractList({ contracts }: { contracts: Listed[] }) {
  return contracts.map(({ id, correlation_key, repository, target, verdict, createdAt }) => {
    const { mark, title } = verdict ? LOOKS[verdict] : UNVERIFIED;
    return (
      <a key={id} href={contractPath(id)} className="flex gap-3 px-4 py-3 text-sm/6 hover:bg-sunken sm:px-5">
        <StatusMark status={mark} label="" className="mt-1" />
        <span className="min-w-0 wrap-anywhere">
          <span className="block font-medium">{correlation_key}</span>
          <span className="text-muted">
            {title} · {repository ?? target} · <Age of={createdAt} />
          </span>
        </span>
      </a>
    );
  });
}
