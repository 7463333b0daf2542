import { Notice } from "../ui/notice";

const Link = ({ to, children }: { to: string; children: string }) => (
  <a href={`/dashboard/${to}`} target="_blank" rel="noopener" className="link">
    {children}
  </a>
);

/** What the workspace must have for every step to be sent. */
export function SuiteNeeds({ writes, secrets }: { writes: boolean; secrets: string[] }) {
  if (!writes && secrets.length === 0) return null;
  return (
    <Notice>
      {writes && (
        <p>
          Some steps write. They are really sent, and only to <Link to="hosts">a host that you have proved</Link>.
        </p>
      )}
      {secrets.length > 0 && (
        <p>
          It reads <span className="font-mono text-[0.8125rem]">{secrets.join(", ")}</span> from{" "}
          <Link to="credentials">the secrets stored for its target</Link>.
        </p>
      )}
    </Notice>
  );
}
