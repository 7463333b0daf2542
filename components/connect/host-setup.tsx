import { CodeBlock } from "../ui/code-block";
import { Tabs } from "../ui/tabs";
import { Ticked } from "../ui/ticked";
import { HOSTS } from "./hosts";

export function HostSetup({ ownUrl }: { ownUrl: string }) {
  const tabs = HOSTS.map(({ name, where, configuration }) => ({
    title: name,
    panel: (
      <div className="space-y-3">
        <p className="text-sm text-muted">
          <Ticked>{where}</Ticked>
        </p>
        <h3 className="eyebrow">With no key: grades, scores and receipt checks</h3>
        <CodeBlock what={`the ${name} configuration`}>{configuration(ownUrl, false)}</CodeBlock>
        <h3 className="eyebrow">With a key: your monitors too</h3>
        <CodeBlock what={`the ${name} configuration with a key`}>{configuration(ownUrl, true)}</CodeBlock>
      </div>
    ),
  }));
  return <Tabs label="MCP host" tabs={tabs} />;
}
