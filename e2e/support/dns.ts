import { createTransport } from "@/server/core/transport/transport";

/** A stand-in for DNS in a runtime's transport: only the names that a test puts in the result exist. */
export function standInDns(runtime) {
  const dns = { addresses: {}, text: {}, down: false };
  const answer = (records) => async (name) => {
    if (records[name] && !dns.down) return records[name];
    throw Object.assign(new Error("No answer."), { code: dns.down ? "EAI_AGAIN" : "ENOTFOUND" });
  };
  const allow = runtime.settings.allowHosts;
  Object.assign(
    runtime.transport,
    createTransport({ allow, resolve: answer(dns.addresses), resolveText: answer(dns.text) }),
  );
  return dns;
}
