/** The first slot after a time. A monitor's random id fixes its place in the interval, which spreads the starts. */
export function slotAfter(monitorId: string, everySeconds: number, after: Date | number): Date {
  const every = everySeconds * 1000;
  const phase = Number.parseInt(monitorId.slice(-12), 16) % every;
  return new Date((Math.floor((Number(after) - phase) / every) + 1) * every + phase);
}

/** A run that was early or late is not followed by another at once. */
export const slotAfterRun = (monitorId: string, everySeconds: number, startedAt: Date): Date =>
  slotAfter(monitorId, everySeconds, startedAt.getTime() + everySeconds * 500);
