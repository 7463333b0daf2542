import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { shellQuote } from "@/lib/shell";
import { gateCommand } from "./snippets";

it("quotes so that a real shell gives back each text as one word", () => {
  const texts = ["", "a b", "it's", "$HOME", "`echo x`", "$(echo x)", "a;b&c|d", "*", "~", "line\nbreak", "[::1]", "é"];
  const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${texts.map(shellQuote).join(" ")}`], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(texts);
});

it("gates at the result of the report", () => {
  expect(gateCommand({ mode: "live", target: "https://a.example/v1?x=1&y", grade: "A+", score: 98 })).toBe(
    "assay grade 'https://a.example/v1?x=1&y' --min-grade A+",
  );
  expect(gateCommand({ mode: "live", target: "https://a.example", grade: "B", score: 80 }, "my api.yaml")).toBe(
    "assay grade https://a.example --spec 'my api.yaml' --min-grade B",
  );
  expect(gateCommand({ mode: "document", target: "--out=x", grade: "C", score: 61 })).toBe(
    "assay score ./--out=x --min-score 61",
  );
});
