import { createParser } from "eventsource-parser";
import { isObject, type JsonObject, parseJson } from "@/lib/json";
import { essenceOf } from "../../openapi/media-type";
import { isTooDeep } from "./reply";

export const REQUEST_ID = 1;

const isAnswer = (message: unknown): message is JsonObject =>
  isObject(message) && message.jsonrpc === "2.0" && (isObject(message.result) || isObject(message.error));

export const isEventStream = (headers: Record<string, string>): boolean =>
  essenceOf(headers["content-type"]) === "text/event-stream";

/** The answer in a reply, which may be plain JSON or an event stream with other messages before it. */
export function answerIn(text: string, headers: Record<string, string>): JsonObject | undefined {
  const messages: unknown[] = [];
  if (isEventStream(headers)) createParser({ onEvent: ({ data }) => messages.push(parseJson(data)) }).feed(text);
  else messages.push(parseJson(text));
  return messages.filter(isAnswer).find((answer) => !isTooDeep(answer));
}

export const hasAnswered = (body: Uint8Array, headers: Record<string, string>): boolean =>
  isEventStream(headers) && answerIn(new TextDecoder().decode(body), headers) !== undefined;
