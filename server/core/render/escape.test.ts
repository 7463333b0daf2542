import { expect, test } from "vitest";
import { contractWith } from "@/e2e/fixtures/site";
import { runGrade } from "../grade/run";
import { markdownCode, markdownText, plain } from "./escape";
import { fixesMarkdown } from "./fixes-markdown";
import { gradeMarkdown } from "./grade-markdown";
import { gradeText } from "./grade-text";

test("a terminal gets no control character, new line or direction mark", () => {
  expect(plain("a\u001b[2Jb\r\nc\u009bd\u202ee")).toBe("a\\u001b[2Jb  c\\u009bd\\u202ee");
});

test("markdown gets no link, image, HTML, emphasis or table cell", () => {
  expect(markdownText("![x](https://a.example) <b> *c* _d_ snake_case | &lt;")).toBe(
    "!\\[x\\](https\\://a.example) &lt;b&gt; \\*c\\* \\_d\\_ snake_case \\| &amp;lt;",
  );
  expect(markdownCode("a `` b\n# c")).toBe("``` a `` b # c ```");
});

test("no rendering of a grade lets a document's text out", async () => {
  const hostile = "\u001b]0;x\u0007\n# Forged `<img src=x> [a](b)";
  const parameters = [{ name: hostile, in: "query" }];
  const document = contractWith(
    { [`/${hostile}`]: { parameters, operationId: hostile } },
    { info: { title: hostile, version: "1" } },
  );
  const { result } = await runGrade({
    mode: "document",
    document: { name: hostile, bytes: Buffer.from(JSON.stringify(document)) },
  });
  const markdown = gradeMarkdown(result) + fixesMarkdown(result);
  for (const text of [gradeText(result, false), markdown]) {
    expect(text).toContain("Forged");
    expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(text).not.toMatch(/^# Forged/m);
  }
  const outsideCode = markdown.replace(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
  expect(outsideCode).not.toMatch(/<img|(?<!\\)\[a\]/);
});
