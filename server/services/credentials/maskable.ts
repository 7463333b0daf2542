import { secretsIn } from "../../core/transport/secrets";

/** Whether the transport would find this value in a reply that repeats it, and replace it. */
export const isMaskable = (header: string, value: string): boolean =>
  secretsIn({ [header.toLowerCase()]: value }).some(({ text }) => text === value);
