/** In order, because a browser also names those that it descends from. */
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = { iOS: /iPhone|iPad/, Android: /Android/, Windows: /Windows/, macOS: /Mac OS/, Linux: /Linux/ };

const firstIn = (names: Record<string, RegExp>, agent: string) =>
  Object.entries(names).find(([, pattern]) => pattern.test(agent))?.[0];

export function deviceName(agent: string): string {
  const browser = firstIn(BROWSERS, agent) ?? "An unknown program";
  const system = firstIn(SYSTEMS, agent);
  return system ? `${browser} on ${system}` : browser;
}
