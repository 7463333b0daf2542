import { type Logger, pino } from "pino";
import { messageOf } from "@/lib/errors";

/** Only these parts of an error are logged: pg hangs its whole client on some, password and all. */
const describe = (error: NodeJS.ErrnoException) => ({
  message: messageOf(error),
  code: error?.code,
  stack: error?.stack,
});

export const createLog = (level: string): Logger =>
  pino({ level, serializers: { err: describe }, timestamp: pino.stdTimeFunctions.isoTime }, pino.destination(2));
