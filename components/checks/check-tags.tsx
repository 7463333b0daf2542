import type { CheckInfo } from "@/lib/grade/result";

export function CheckTags({ check }: { check: CheckInfo }) {
  return (
    <span className="inline-flex flex-wrap gap-1 whitespace-nowrap">
      {check.live && <span className="tag">Live</span>}
      {check.ax && <span className="tag">AX {check.ax}</span>}
      {check.readiness && <span className="tag">Readiness</span>}
      {check.caps && <span className="tag border-bad text-bad">Can cap</span>}
      {check.weight === 0 && <span className="tag">Not scored</span>}
    </span>
  );
}
