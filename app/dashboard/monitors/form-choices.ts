import type { FormChoices } from "@/components/monitors/form/monitor-form";
import { call, pageContext } from "@/server/runtime/call";
import { MONITOR_KINDS } from "@/server/services/monitors/kinds/kinds";

export async function formChoices(): Promise<FormChoices & { used: number }> {
  const [{ plan, counts }, credentials, channels, suites] = await Promise.all([
    call("getDashboard", {}),
    call("listCredentials", { limit: 1000 }),
    call("listChannels", { limit: 1000 }),
    call("listSuites", { limit: 1000 }),
  ]);
  return {
    plan,
    charges: Boolean((await pageContext()).runtime.settings.stripe),
    used: counts.all,
    kindSeconds: Object.fromEntries(MONITOR_KINDS.map(({ name, minSeconds }) => [name, minSeconds])),
    credentials: credentials.items
      .filter(({ type }) => type !== "secret")
      .map(({ name, origin }) => ({ name, origin })),
    suites: suites.items,
    channels: channels.items.map(({ name }) => name),
  };
}
