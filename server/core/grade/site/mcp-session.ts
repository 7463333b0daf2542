import { arrayOf, isObject, type JsonObject, objectOf, textOf } from "@/lib/json";
import { sameDomain } from "./addresses";
import { FILE_BYTES } from "./files";
import type { Inquiry } from "./inquiry";
import { answerIn, hasAnswered, REQUEST_ID } from "./json-rpc";
import type { Reply } from "./reply";

const MODERN = "2026-07-28";
const LEGACY = "2025-11-25";
const CLIENT = { name: "assay", version: "1" };
const MODERN_META = {
  "io.modelcontextprotocol/protocolVersion": MODERN,
  "io.modelcontextprotocol/clientInfo": CLIENT,
  "io.modelcontextprotocol/clientCapabilities": {},
};
const MAX_TOOL_PAGES = 4;

export interface ToolList {
  /** Undefined when the server did not list its tools. */
  tools: JsonObject[] | undefined;
  /** There were no further pages. */
  complete: boolean;
  reply: Reply;
}

/** The read-only calls by which a client learns what an MCP server offers, in the 2026 revision or an older one. */
export class McpSession {
  /** `server/discover`, and `initialize` when that was not understood. */
  readonly greetings: Reply[];
  /** Undefined when neither greeting was answered. */
  readonly revision: string | undefined;
  #headers: Record<string, string> = { "mcp-protocol-version": MODERN };
  #modern = true;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly url: string,
    private readonly anonymous: boolean,
  ) {
    const discover = this.#call("server/discover");
    this.greetings = [discover];
    if (arrayOf(resultOf(discover)?.supportedVersions).includes(MODERN)) this.revision = MODERN;
    else if (!discover.barrier && discover.status !== 401) this.revision = this.#initialize();
  }

  get last(): Reply {
    return this.greetings.at(-1) as Reply;
  }

  listTools(occasion = ""): ToolList {
    const tools: JsonObject[] = [];
    let cursor: string | undefined;
    for (let page = 1; ; page++) {
      const reply = this.#call("tools/list", cursor === undefined ? {} : { cursor }, ` page ${page}${occasion}`);
      const result = resultOf(reply);
      if (!Array.isArray(result?.tools)) return { tools: page > 1 ? tools : undefined, complete: false, reply };
      for (const tool of result.tools) if (isObject(tool) && textOf(tool.name)) tools.push(tool);
      cursor = textOf(result.nextCursor);
      if (cursor === undefined || page === MAX_TOOL_PAGES) return { tools, complete: cursor === undefined, reply };
    }
  }

  #initialize(): string | undefined {
    this.#modern = false;
    this.#headers = {};
    const reply = this.#call("initialize", { protocolVersion: LEGACY, capabilities: {}, clientInfo: CLIENT });
    this.greetings.push(reply);
    const revision = textOf(resultOf(reply)?.protocolVersion);
    if (revision === undefined || !/^[\w.-]{1,40}$/.test(revision)) return undefined;

    const session = reply.headers["mcp-session-id"];
    this.#headers = {
      "mcp-protocol-version": revision,
      ...(session && /^[!-~]+$/.test(session) && { "mcp-session-id": session }),
    };
    // Some servers list nothing until they have been told that the client is ready.
    return this.#call("notifications/initialized").pending ? undefined : revision;
  }

  #call(method: string, params: JsonObject = {}, occasion = ""): Reply {
    const { url, anonymous } = this;
    const id = method.startsWith("notifications/") ? undefined : REQUEST_ID;
    return this.inquiry.ask({
      id: `mcp ${method}${occasion}${anonymous ? "" : " with credentials"} ${url}`,
      url,
      method: "POST",
      headers: {
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
        ...this.#headers,
        ...(this.#modern && { "mcp-method": method }),
      },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id,
        method,
        params: this.#modern ? { ...params, _meta: MODERN_META } : params,
      }),
      anonymous,
      maxBytes: FILE_BYTES,
      mayFollow: (location) => sameDomain(location, url),
      isComplete: hasAnswered,
    });
  }
}

function resultOf(reply: Reply): JsonObject | undefined {
  const result = reply.succeeded && !reply.isHtml ? answerIn(reply.text, reply.headers)?.result : undefined;
  return result === undefined ? undefined : objectOf(result);
}
