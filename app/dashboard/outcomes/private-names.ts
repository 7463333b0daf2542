import { call } from "@/server/runtime/call";

export const privateNames = async (): Promise<string[]> =>
  (await call("listPrivateProviders", { limit: 1000 })).items.map(({ name }) => name);
