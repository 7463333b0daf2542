import type { IncomingHttpHeaders } from "node:http";

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type SampleApi = (url: URL, headers: IncomingHttpHeaders) => Answer;

export const text = (type: string, body: string, status = 200): Answer => ({
  status,
  headers: { "content-type": type },
  body,
});

export const json = (value: unknown, status = 200, type = "application/json"): Answer =>
  text(type, JSON.stringify(value, null, 2), status);
