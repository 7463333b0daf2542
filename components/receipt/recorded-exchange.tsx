import { formatBytes } from "@/lib/format";
import type { BodyPreview, ExchangeView } from "@/lib/grade/views";

const TRUNCATED = { size: "it passed the size cap", time: "it passed the deadline", broken: "it broke off" };

interface MessageProps {
  title?: string;
  start: string;
  headers?: Record<string, string>;
  body?: BodyPreview | null;
  notes?: (string | undefined)[];
}

export function Message({ title, start, headers = {}, body, notes = [] }: MessageProps) {
  const cut = body?.cut ? `This is the start of ${formatBytes(body.bytes)}; the receipt holds the rest.` : undefined;
  const binary = body?.text === null ? `The body is ${formatBytes(body.bytes)} that are not text.` : undefined;
  const note = [binary ?? cut, ...notes].filter(Boolean).join(" ");
  return (
    <div className="px-3 py-2.5">
      {title && <p className="eyebrow mb-1.5">{title}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within the keyboard's reach */}
      <pre tabIndex={0} className="max-h-80 overflow-y-auto font-mono text-xs/5 whitespace-pre-wrap">
        <strong>{start}</strong>
        <span className="text-muted">{Object.entries(headers).map(([name, value]) => `\n${name}: ${value}`)}</span>
        {body?.text && `\n\n${body.text}`}
      </pre>
      {note && <p className="mt-1.5 text-xs text-muted">{note}</p>}
    </div>
  );
}

export function RecordedExchange({ view: { exchange, requestBody, responseBody } }: { view: ExchangeView }) {
  const { request, response, failure, redirects = [], ms } = exchange;
  return (
    <div className="my-2 divide-y rounded-md bg-sunken">
      <Message
        title="Request"
        start={`${request.method} ${request.url}`}
        headers={request.headers}
        body={requestBody}
        notes={redirects.map(({ status, location }) => `Redirected (${status}) to ${location}.`)}
      />
      <Message
        title={response ? "Reply" : "No reply"}
        start={response ? `${response.status} in ${ms} ms` : (failure?.message ?? "")}
        headers={response?.headers}
        body={responseBody}
        notes={[response?.truncated && `Only part was recorded: ${TRUNCATED[response.truncated]}.`]}
      />
    </div>
  );
}
