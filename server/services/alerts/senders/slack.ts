import { clip } from "@/lib/clip";
import { type AlertMessage, digestOf, linksOf, unlinked } from "../message";
import { post } from "./post";
import { type Sender, secretsOf } from "./sender";

/** Slack takes 50 blocks, and a message of a digest has two. */
const MAX_LISTED = 20;

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// Slack looks for no mention, link or emphasis in plain text.
const plain = (text: string, limit: number) => ({
  type: "plain_text",
  text: clip(unlinked(text), limit),
  emoji: false,
});
const header = (text: string) => ({ type: "header", text: plain(text, 150) });
const section = (lines: string[]) =>
  lines.length > 0 ? [{ type: "section", text: plain(lines.join("\n"), 3000) }] : [];

function links(all: { text: string; href: string }[]) {
  const text = all.map(({ text, href }) => `<${escaped(href)}|${text}>`).join("  ·  ");
  return text ? [{ type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] }] : [];
}

function contentOf(messages: [AlertMessage, ...AlertMessage[]], ownUrl: string) {
  const [first] = messages;
  if (messages.length === 1) return { title: first.title, blocks: [...section(first.lines), ...links(linksOf(first))] };
  const { title, shown, more } = digestOf(messages, MAX_LISTED);
  const listed = shown.flatMap((each) => [
    ...section([each.title, ...each.lines.slice(0, 1)]),
    ...links(linksOf(each)),
  ]);
  const all = { text: `${more} See all incidents`.trim(), href: `${ownUrl}/dashboard/incidents` };
  return { title, blocks: [...listed, ...links([all])] };
}

export const slack: Sender = {
  digests: true,
  send({ messages }, channel, runtime) {
    const { title, blocks } = contentOf(messages, runtime.settings.url);
    const body = JSON.stringify({
      text: escaped(unlinked(title)),
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
      blocks: [header(title), ...blocks],
    });
    return post(runtime, { url: secretsOf(runtime, channel).url, body, final: [400, 403, 404] });
  },
};
